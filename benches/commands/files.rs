//! `batch` on about 200 MB in each notation and kind of file, and `convert --unique`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::batch::generate;
use crate::measure::{MIB, Rounds, supertoe};

const SIZE: usize = 200_000_000;

/// A kind of file, a notation, and the variant of the games.
const LOADS: [[&str; 3]; 11] = [
    ["lines", "grid", "ultimate"],
    ["lines", "rowcol", "ultimate"],
    ["lines", "xy", "ultimate"],
    ["lines", "offset", "ultimate"],
    ["lines", "digits", "ultimate"],
    ["lines", "index", "ultimate"],
    ["table", "standard", "ultimate"],
    ["json", "standard", "ultimate"],
    ["json", "index", "ultimate"],
    ["sgf", "standard", "15x15"],
    ["psq", "standard", "15x15"],
];

/// Some hundreds of games in a kind of file, without any header.
fn sample(folder: &Path, [kind, notation, variant]: [&str; 3]) -> Result<Vec<u8>> {
    let games = generate(folder, &format!("--games 500 --variant {variant}"))?;
    let (one, mut out) = (folder.join("one.txt"), Vec::new());
    for (number, game) in BufReader::new(File::open(games)?).lines().enumerate() {
        if kind == "table" {
            writeln!(out, "game {number},\"{}\"", game?)?;
        } else {
            // One at a time, since psq holds no more.
            fs::write(&one, game?)?;
            out.extend(
                supertoe(&["convert", "--format", kind, "--to", notation])
                    .arg(&one)
                    .output()?
                    .stdout,
            );
        }
    }
    Ok(out)
}

pub fn speed(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join("load");
    let measure = |load @ [kind, notation, variant]: [&str; 3]| {
        let (sample, mut file) = (sample(folder, load)?, BufWriter::new(File::create(&path)?));
        file.write_all(if kind == "table" { b"label,moves\n" } else { b"" })?;
        (0..SIZE / sample.len()).try_for_each(|_| file.write_all(&sample))?;
        file.into_inner()?.sync_all()?;
        let batch =
            supertoe(&["batch", "--threads=1", "--notation", notation, "--variant", variant]);
        let mut commands = [Command::new("md5sum"), batch];
        for command in &mut commands {
            command.arg(&path);
        }
        let rounds = Rounds::run(3, &mut commands)?;
        Ok(format!(
            "{kind}, {notation}: {:.2} times md5sum's CPU, {:.1} MiB",
            rounds.spread(|costs| costs[1].cpu / costs[0].cpu),
            rounds.median(|costs| costs[1].memory / MIB),
        ))
    };
    LOADS.into_iter().map(measure).collect()
}

pub fn gzip(folder: &Path) -> Result<Vec<String>> {
    let path = generate(folder, "--games 488000")?;
    ensure!(Command::new("gzip").arg("-1f").arg(&path).status()?.success());
    let path = path.with_extension("txt.gz");
    let [mut direct, mut long] = [(); 2].map(|()| supertoe(&["batch", "--threads=1"]));
    let mut piped = Command::new("sh");
    piped
        .args(["-c", r#"gzip -dc "$1" | "$0" batch --threads=1"#])
        .arg(direct.get_program())
        .arg(&path);
    direct.arg(&path);
    let rounds = Rounds::run(3, &mut [piped, direct])?;

    let copies = folder.join("copies.gz");
    let mut file = File::create(&copies)?;
    (0..10).try_for_each(|_| std::io::copy(&mut File::open(&path)?, &mut file).map(drop))?;
    long.arg(&copies);
    Ok(vec![format!(
        "{:.2} times the CPU of `gzip -dc | supertoe batch`, {:.1} MiB; unpacking 2 GB, {:.1} MiB",
        rounds.spread(|costs| costs[1].cpu / costs[0].cpu),
        rounds.median(|costs| costs[1].memory / MIB),
        Rounds::run(1, &mut [long])?.median(|costs| costs[0].memory / MIB),
    )])
}

pub fn unique(folder: &Path) -> Result<Vec<String>> {
    // Random games of this length are as good as never equal.
    const GAMES: u32 = 1_000_000;
    let path = generate(folder, &format!("--games {GAMES} --variant 5x5k4"))?;
    let mut commands = [supertoe(&["convert"]), supertoe(&["convert", "--unique"])];
    for command in &mut commands {
        command.arg(&path);
    }
    let extra = Rounds::run(1, &mut commands)?.median(|costs| costs[1].memory - costs[0].memory);
    Ok(vec![format!("{:.1} bytes for each distinct game", extra / f64::from(GAMES))])
}
