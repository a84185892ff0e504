//! The search: how soon it proves a value, how fast it is, and how well it keeps to its limits.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{MIB, Rounds, Spread, supertoe};

pub fn solve(_: &Path) -> Result<Vec<String>> {
    let measure = |(board, value): (&str, &str)| {
        let mut command = supertoe(&["best", "--variant", board, "--time=10s", "--format=json"]);
        let answer: serde_json::Value = serde_json::from_slice(&command.output()?.stdout)?;
        ensure!(answer["value"] == value, "{board} gave {answer}");
        let rounds = Rounds::run(21, &mut [command])?;
        Ok(format!(
            "{board}: proven a {value} in {:.0} ms",
            1000.0 * rounds.median(|costs| costs[0].wall)
        ))
    };
    let boards = [
        ("4x4", "draw"),
        ("5x5k4", "draw"),
        ("6x5k4", "win"),
        ("6x6k5", "draw"),
        ("7x6k5", "draw"),
        ("7x7k5", "draw"),
    ];
    boards.into_iter().map(measure).collect()
}

pub fn think(_: &Path) -> Result<Vec<String>> {
    let measure = |options: &str| {
        let run = |time, rounds| {
            let mut command = supertoe(&["best", "--time", time]);
            command.args(options.split(' '));
            Rounds::run(rounds, &mut [command])
        };
        let (short, long) = (run("100ms", 21)?, run("60s", 1)?);
        Ok(format!(
            "{options:<16} {:.0} ms of 100; {:.1} s of 60, in {:.0} MiB",
            1000.0 * short.median(|costs| costs[0].wall),
            long.median(|costs| costs[0].wall),
            long.median(|costs| costs[0].memory) / MIB,
        ))
    };
    ["ultimate:", "free: --depth 3", "8x8k5:", "26x26:"].into_iter().map(measure).collect()
}

/// The nodes in 100 ms where K is too long for a table of all lines, beside those where it is not.
pub fn long_lines(_: &Path) -> Result<Vec<String>> {
    let nodes = |game: &str| {
        let answer = supertoe(&["best", game, "--time=100ms", "--format=json"]).output()?.stdout;
        anyhow::Ok(
            serde_json::from_slice::<serde_json::Value>(&answer)?["nodes"].as_f64().unwrap_or(0.0),
        )
    };
    let measure = |moves: &str| {
        let ratio =
            |_| Ok(nodes(&format!("26x26k7: {moves}"))? / nodes(&format!("19x19k6: {moves}"))?);
        let share = Spread::of((0..9).map(ratio).collect::<Result<Vec<_>>>()?);
        Ok(format!("26x26k7 after {moves:?}: {share} of the nodes of 19x19k6"))
    };
    ["", "j10 k11 j12 l10 i9 k9"].into_iter().map(measure).collect()
}

/// `analyze --each` at 300 nodes, on random games of `ultimate`.
pub fn label(folder: &Path) -> Result<Vec<String>> {
    let games =
        supertoe(&["generate", "--variant=ultimate", "--games=200", "--seed=1"]).output()?.stdout;
    let (path, positions) = (folder.join("games"), games.split(|&byte| byte == b'.').count() - 1);
    fs::write(&path, games)?;
    let mut commands = ["--threads=1", "--threads=2"].map(|threads| {
        let mut command = supertoe(&["analyze", "--each", "--nodes=300", "--format=json", threads]);
        command.arg(&path);
        command
    });
    let rounds = Rounds::run(5, &mut commands)?;
    let rate = rounds.spread(|costs| positions as f64 / costs[0].wall);
    let gain = rounds.spread(|costs| costs[0].wall / costs[1].wall);
    let memory = rounds.median(|costs| costs[1].memory) / MIB;
    Ok(vec![
        format!("one thread: {rate:.0} positions a second"),
        format!("two threads: {gain} times as many, in {memory:.0} MiB"),
    ])
}
