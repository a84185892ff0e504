//! The instructions that `batch` takes for a move. Unlike its time, they don't depend on what else
//! the machine is doing.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::batch::{LOADS, SPELLINGS, USUAL, count_moves, generate, respell};
use crate::measure::supertoe;

/// By how much the files are smaller than those that are timed.
const SHRINKAGE: u32 = 10;

pub fn count(folder: &Path) -> Result<Vec<String>> {
    let (other, mut rows) = (folder.join("other.txt"), Vec::new());
    for (name, games, options, format) in LOADS {
        let path = generate(folder, &format!("--games {} {options}", games / SHRINKAGE))?;
        let moves = count_moves(&path)?;
        let mut figures =
            vec![format!("{:.1} a move", instructions(&path, format, folder)? / moves)];
        for (spelling, rewrite) in SPELLINGS.into_iter().filter(|_| USUAL.contains(&name)) {
            respell(&path, rewrite, &other)?;
            figures
                .push(format!("{spelling} {:.1}", instructions(&other, format, folder)? / moves));
        }
        rows.push(format!("{name}: {}", figures.join(", ")));
    }
    Ok(rows)
}

/// Those of the whole process, on one thread.
fn instructions(games: &Path, format: &str, folder: &Path) -> Result<f64> {
    let (profile, mut valgrind) = (folder.join("callgrind.out"), Command::new("valgrind"));
    valgrind.args([
        "--quiet",
        "--tool=callgrind",
        &format!("--callgrind-out-file={}", profile.display()),
    ]);
    valgrind.arg(supertoe(&[]).get_program()).args(["batch", "--threads=1", "--format", format]);
    // JSON and TSV repeat the file's name, so it should not depend on where temporary files go.
    valgrind.arg(games.file_name().unwrap_or_default()).current_dir(folder);
    ensure!(valgrind.stdout(Stdio::null()).status().context("can't run valgrind")?.success());
    let profile = std::fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("summary: "));
    Ok(total.context("callgrind gave no total")?.parse()?)
}
