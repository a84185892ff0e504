//! `batch` on about 200 MB of generated games.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::measure::{Cost, MIB, Rounds, supertoe};

const FREE_GAMES: u32 = 488_000;

/// A name, the number of games, the other options of `generate`, and the format of the reports.
pub const LOADS: [(&str, u32, &str, &str); 12] = [
    ("free", FREE_GAMES, "--variant free", "text"),
    ("free, JSON", FREE_GAMES, "--variant free", "json"),
    ("free, TSV", FREE_GAMES, "--variant free", "tsv"),
    ("ultimate", 475_000, "--variant ultimate", "text"),
    ("free, 5% rejected", 465_000, "--variant free --noise 0.05", "text"),
    ("ultimate, 5% rejected", 453_000, "--variant ultimate --noise 0.05", "text"),
    ("15x15, 5% rejected", 390_000, "--variant 15x15 --noise 0.05", "text"),
    ("free, depth 3", 37_400, "--depth 3", "text"),
    ("15x15", 410_000, "--variant 15x15", "text"),
    ("renju", 410_000, "--variant renju", "text"),
    ("caro", 410_000, "--variant caro", "text"),
    ("3x3", 5_480_000, "--variant 3x3", "text"),
];

/// The games that are also measured in other spellings.
pub const USUAL: [&str; 4] = ["free", "ultimate", "15x15", "3x3"];

pub type Rewrite = fn(&str, usize) -> String;

pub const SPELLINGS: [(&str, Rewrite); 4] = [
    ("no spaces", |line, _| line.replace(", ", ",")),
    ("CRLF", |line, _| format!("{line}\r")),
    (
        "other case",
        |line, _| if line.contains('.') { line.to_lowercase() } else { line.to_uppercase() },
    ),
    ("labels", |line, number| format!("{line} # game {number}, deep v wide")),
];

const ROUNDS: usize = 11;

pub fn generate(folder: &Path, options: &str) -> Result<PathBuf> {
    let path = folder.join("games.txt");
    let file = File::create(&path)?;
    let mut command = supertoe(&["generate", "--seed", "1"]);
    ensure!(command.args(options.split(' ')).stdout(file.try_clone()?).status()?.success());
    // Otherwise the kernel writes the file out during the measurement, on one of the cores.
    file.sync_all()?;
    Ok(path)
}

/// The moves in a file, played or rejected.
pub fn count_moves(path: &Path) -> Result<f64> {
    let summary = supertoe(&["batch", "--summary", "--format", "json"]).arg(path).output()?;
    let summary: serde_json::Value = serde_json::from_slice(&summary.stdout)?;
    let counts = ["played", "rejected"].map(|key| summary[key].as_f64());
    counts.into_iter().sum::<Option<f64>>().context("the summary has no count of moves")
}

/// `command`'s program, judging the file at `path`.
fn batch(mut command: Command, format: &str, threads: &str, path: &Path) -> Command {
    command.args(["batch", "--format", format, "--threads", threads]).arg(path);
    command
}

fn md5sum(path: &Path) -> Command {
    let mut command = Command::new("md5sum");
    command.arg(path);
    command
}

/// Keeps one core busy while `measure` runs.
fn beside_a_busy_core<T>(measure: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                black_box((0..1000_u64).map(black_box).sum::<u64>());
            }
        });
        let result = measure();
        is_done.store(true, Ordering::Relaxed);
        result
    })
}

pub fn speed(folder: &Path) -> Result<Vec<String>> {
    let measure = |(name, games, options, format)| {
        let path = &generate(folder, &format!("--games {games} {options}"))?;
        let (moves, ours) =
            (count_moves(path)?, |threads| batch(supertoe(&[]), format, threads, path));
        let idle = Rounds::run(ROUNDS, &mut [md5sum(path), ours("1"), ours("2")])?;
        let busy = beside_a_busy_core(|| Rounds::run(ROUNDS, &mut [md5sum(path), ours("1")]))?;
        Ok(format!(
            "{name}: {} times md5sum's CPU, or {} beside a busy core; {:.0} million moves a second; \
             two threads {} times sooner",
            idle.spread(|costs| costs[1].cpu / costs[0].cpu),
            busy.spread(|costs| costs[1].cpu / costs[0].cpu),
            idle.spread(|costs| moves / costs[1].cpu / 1e6),
            idle.spread(|costs| costs[1].wall / costs[2].wall),
        ))
    };
    LOADS.into_iter().map(measure).collect()
}

/// Against the build that `SUPERTOE_BEFORE` names, on the games that it can judge.
pub fn gain(folder: &Path) -> Result<Vec<String>> {
    let Some(before) = std::env::var_os("SUPERTOE_BEFORE") else {
        return Ok(vec!["SUPERTOE_BEFORE names no other build".into()]);
    };
    let mut rows = Vec::new();
    for (name, games, options, format) in LOADS {
        let path = &generate(folder, &format!("--games {games} {options}"))?;
        let mut builds =
            [Command::new(&before), supertoe(&[])].map(|it| batch(it, format, "1", path));
        rows.push(match Rounds::run(ROUNDS, &mut builds) {
            Ok(rounds) => {
                format!("{name}: {} of its CPU", rounds.spread(|it| it[1].cpu / it[0].cpu))
            }
            Err(error) => format!("{name}: not compared, since {error}"),
        });
    }
    Ok(rows)
}

/// The same games as people also write them, against the tidy ones.
pub fn spellings(folder: &Path) -> Result<Vec<String>> {
    let (other, mut rows) = (folder.join("other.txt"), Vec::new());
    for (name, games, options, _) in LOADS.into_iter().filter(|(name, ..)| USUAL.contains(name)) {
        let tidy = &generate(folder, &format!("--games {games} {options}"))?;
        for (spelling, rewrite) in SPELLINGS {
            respell(tidy, rewrite, &other)?;
            let mut files = [tidy, &other].map(|path| batch(supertoe(&[]), "text", "1", path));
            let cost = Rounds::run(ROUNDS, &mut files)?.spread(|costs| costs[1].cpu / costs[0].cpu);
            rows.push(format!("{name}, {spelling}: {cost} times the tidy CPU"));
        }
    }
    Ok(rows)
}

/// Copies a file, with each line and its number put through `rewrite`.
pub fn respell(from: &Path, rewrite: Rewrite, to: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(to)?);
    for (number, line) in BufReader::new(File::open(from)?).lines().enumerate() {
        writeln!(file, "{}", rewrite(&line?, number))?;
    }
    Ok(file.into_inner()?.sync_all()?)
}

pub fn memory(folder: &Path) -> Result<Vec<String>> {
    let path = generate(folder, &format!("--games {FREE_GAMES}"))?;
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
