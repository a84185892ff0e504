//! `best`: how soon it proves a value, and how well it keeps to its time and memory.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{MIB, Rounds, supertoe};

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
