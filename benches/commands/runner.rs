//! `match`: what the runner itself costs.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{MIB, Rounds, Spread, supertoe};

pub fn speed(_: &Path) -> Result<Vec<String>> {
    let measure = |games: u32| {
        let option = format!("--games={games}");
        let rounds =
            Rounds::run(5, &mut [supertoe(&["match", "random", "random", "--jobs=1", &option])])?;
        Ok(format!(
            "{games} games between built-in random players: {:.0} a second, in {:.1} MiB",
            rounds.spread(|costs| f64::from(games) / costs[0].wall),
            rounds.median(|costs| costs[0].memory / MIB),
        ))
    };
    [50_000, 500_000].into_iter().map(measure).collect()
}

/// The CPU time of the runner alone, without that of the programs. Only Linux tells it.
pub fn overhead(folder: &Path) -> Result<Vec<String>> {
    let run = |protocol, games, round| {
        let path = folder.join(format!("{protocol}-{round}"));
        let binary = supertoe(&[]).get_program().to_string_lossy().into_owned();
        let player = format!("{protocol}:'{binary}' engine --opponent random");
        let mut command = supertoe(&["match", &player, &player, games, "--jobs=1", "--save"]);
        let mut child = command.arg(&path).stdout(std::process::Stdio::null()).spawn()?;
        let seconds = own_time_at_exit(child.id())?;
        child.wait()?;
        let summary = supertoe(&["batch", "--summary", "--format=json"]).arg(&path).output()?;
        let summary: serde_json::Value = serde_json::from_slice(&summary.stdout)?;
        let moves = summary["played"].as_f64().context("the summary has no count of moves")?;
        Ok(1e6 * seconds / moves)
    };
    let measure = |(protocol, games)| {
        let runs = (0..5).map(|round| run(protocol, games, round)).collect::<Result<Vec<_>>>()?;
        Ok(format!("{protocol}: {:.0} µs a move", Spread::of(runs)))
    };
    let loads =
        [("ugi", "--games=1000"), ("gomocup", "--games=500"), ("codingame", "--games=1000")];
    loads.into_iter().map(measure).collect()
}

/// Waits until a child has ended, and reads its user and system time before it is reaped.
fn own_time_at_exit(pid: u32) -> Result<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    loop {
        let status = fs::read_to_string(format!("/proc/{pid}/stat"))?;
        let fields: Vec<_> =
            status.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        if fields[0] == "Z" {
            return Ok((fields[11].parse::<f64>()? + fields[12].parse::<f64>()?) / TICKS_A_SECOND);
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}
