//! `batch` on about 200 MB of generated games.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::measure::{Cost, MIB, Rounds, supertoe};

const FREE: &str = "--games 488000";

/// A name, the options of `generate`, and the format of the reports.
const LOADS: [(&str, &str, &str); 9] = [
    ("free", FREE, "text"),
    ("free, JSON", FREE, "json"),
    ("free, TSV", FREE, "tsv"),
    ("ultimate", "--games 475000 --variant ultimate", "text"),
    ("free, depth 3", "--games 37400 --depth 3", "text"),
    ("15x15", "--games 410000 --variant 15x15", "text"),
    ("renju", "--games 410000 --variant renju", "text"),
    ("caro", "--games 410000 --variant caro", "text"),
    ("3x3", "--games 5480000 --variant 3x3", "text"),
];

pub fn generate(folder: &Path, options: &str) -> Result<PathBuf> {
    let path = folder.join("games.txt");
    let file = File::create(&path)?;
    let mut command = supertoe(&["generate", "--seed", "1"]);
    ensure!(command.args(options.split(' ')).stdout(file.try_clone()?).status()?.success());
    // Otherwise the kernel writes the file out during the measurement, on one of the cores.
    file.sync_all()?;
    Ok(path)
}

pub fn speed(folder: &Path) -> Result<Vec<String>> {
    let measure = |(name, options, format)| {
        let path = generate(folder, options)?;
        let summary = supertoe(&["batch", "--summary", "--format", "json"]).arg(&path).output()?;
        let summary: serde_json::Value = serde_json::from_slice(&summary.stdout)?;
        let moves = summary["played"].as_f64().context("the summary has no count of moves")?;

        let batch = |threads| supertoe(&["batch", "--format", format, "--threads", threads]);
        let mut commands = [Command::new("md5sum"), batch("1"), batch("2")];
        for command in &mut commands {
            command.arg(&path);
        }
        let rounds = Rounds::run(11, &mut commands)?;
        Ok(format!(
            "{name:<14} {:.0} MB: {:.2} times md5sum's CPU, {:.0} million moves a second; \
             two threads {:.2} times sooner",
            path.metadata()?.len() as f64 / 1e6,
            rounds.median(|costs| costs[1].cpu / costs[0].cpu),
            rounds.median(|costs| moves / costs[1].cpu / 1e6),
            rounds.median(|costs| costs[1].wall / costs[2].wall),
        ))
    };
    LOADS.into_iter().map(measure).collect()
}

pub fn memory(folder: &Path) -> Result<Vec<String>> {
    let path = generate(folder, FREE)?;
    let loads = [
        ("200 MB", 1, "2", Duration::ZERO),
        ("2 GB", 10, "2", Duration::ZERO),
        ("200 MB, slow reader", 1, "2", Duration::from_millis(5)),
    ];
    let measure = |(name, copies, threads, pause)| {
        let mut command = supertoe(&["batch", "--threads", threads]);
        let mut child = command.args(vec![&path; copies]).stdout(Stdio::piped()).spawn()?;
        let mut reports = child.stdout.take().context("the command has no stdout")?;
        while io::copy(&mut reports.by_ref().take(64 << 10), &mut io::sink())? > 0 {
            thread::sleep(pause);
        }
        Ok(format!("{name}: {:.1} MiB", Cost::of(child, Instant::now())?.memory / MIB))
    };
    loads.into_iter().map(measure).collect()
}
