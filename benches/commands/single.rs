//! The main job: one call, and one very deep game.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{MIB, Rounds, supertoe};

const REFERENCE: &str = "NW.CC, NC.CC, NW.NW, NE.CC, NW.SE, CE.CC, CW.CC, SE.CC, CW.NW, CC.CC, \
    CW.SE, CC.NW, CC.SE, CE.NW, SW.CC, CE.SE, SW.NW, SE.SE, SW.SE";

pub fn call(_: &Path) -> Result<Vec<String>> {
    // With its full path, `true` is spared the search of the PATH, as supertoe is.
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).map(|folder| folder.join("true")).find(|p| p.exists());
    let floor = Command::new(found.unwrap_or_else(|| "true".into()));
    // After `--`, the game goes through clap.
    let rounds =
        Rounds::run(2001, &mut [floor, supertoe(&[REFERENCE]), supertoe(&["--", REFERENCE])])?;
    Ok(vec![format!(
        "reference game: {:.2} ms, {:.2} times `true`; through clap, {:.2} times as long",
        rounds.spread(|costs| 1000.0 * costs[1].wall),
        rounds.spread(|costs| costs[1].wall / costs[0].wall),
        rounds.spread(|costs| costs[2].wall / costs[1].wall),
    )])
}

pub fn grade(_: &Path) -> Result<Vec<String>> {
    let mut command = supertoe(&["grade", "--strict"]);
    command.arg(supertoe(&[]).get_program());
    let rounds = Rounds::run(11, &mut [command])?;
    Ok(vec![format!("supertoe grades itself in {:.2} s", rounds.spread(|costs| costs[0].wall))])
}

pub fn deep(folder: &Path) -> Result<Vec<String>> {
    let (small, small_size) = won_game(folder, 10)?;
    let (large, large_size) = won_game(folder, 12)?;
    let rounds = Rounds::run(15, &mut [small, large])?;
    let memory = rounds.median(|costs| costs[1].memory);
    Ok(vec![
        format!(
            "depth 12, {:.0} MiB: {:.0} ms, {:.2} times the time a byte of depth 10",
            large_size / MIB,
            rounds.spread(|costs| 1000.0 * costs[1].wall),
            rounds.spread(|costs| (costs[1].wall / large_size) / (costs[0].wall / small_size)),
        ),
        format!(
            "peak memory: {:.0} MiB, {:.1} times the record",
            memory / MIB,
            memory / large_size
        ),
    ])
}

/// Writes the game in which X takes the west column at every level, and O the east one. Returns
/// the command that judges it, and its size.
fn won_game(folder: &Path, depth: u32) -> Result<(Command, f64)> {
    let path = folder.join(format!("depth-{depth}.txt"));
    let mut file = BufWriter::new(File::create(&path)?);
    let moves = (0..3_usize.pow(depth)).flat_map(|rows| [(rows, 'W'), (rows, 'E')]);
    for (rows, column) in moves.take(2 * 3_usize.pow(depth) - 1) {
        for level in (0..depth).rev() {
            let row = ['N', 'C', 'S'][rows / 3_usize.pow(level) % 3];
            write!(file, "{row}{column}{}", if level > 0 { '.' } else { ',' })?;
        }
    }
    file.flush()?;
    let mut command = supertoe(&["--file"]);
    command.arg(&path);
    Ok((command, path.metadata()?.len() as f64))
}
