//! Peak memory on the records that need the most for their size.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;

use crate::measure::{MIB, Rounds, supertoe};

/// Just under the limit on a record.
const SIZE: usize = (64 << 20) - 100;

/// A name, the start and the end of a record, and the rest of it piece by piece.
type Load = (&'static str, [&'static str; 2], fn(u64) -> String);

const LOADS: [Load; 3] = [
    ("rejected moves", ["3x3:", " # a v b"], |_| "1 ".repeat(32)),
    ("scattered at depth 16", ["", " # a v b"], |number| {
        let bits = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let step = |level| {
            ["NW", "NC", "NE", "CW", "CC", "CE", "SW", "SC", "SE"]
                [(bits / 9_u64.pow(level) % 9) as usize]
        };
        (0..16).map(step).collect::<Vec<_>>().join(".") + ","
    }),
    ("a name of control characters", ["15x15: h8 # ", " v b; X resigns"], |_| "\u{1b}".repeat(64)),
];

const COMMANDS: [&str; 11] = [
    "batch --threads 4 --format json",
    "batch --threads 4 --format tsv",
    "standings --format json",
    "analyze --each --summary --nodes 1",
    "convert",
    "convert --format json",
    "convert --format sgf",
    "--format json --line last --file",
    "replay --to 1 --line 1 --file",
    "best --opponent random --line 1 --file",
    "play --opponent human --line 1 --file",
];

pub fn memory(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join("games.txt");
    let mut rows = Vec::new();
    for (name, [start, end], piece) in LOADS {
        let mut file = BufWriter::new(File::create(&path)?);
        for _ in 0..4 {
            file.write_all(start.as_bytes())?;
            for number in 0..SIZE / piece(0).len() {
                file.write_all(piece(number as u64).as_bytes())?;
            }
            writeln!(file, "{end}")?;
        }
        file.flush()?;
        for words in COMMANDS {
            let is_deep = name.contains("depth 16");
            if is_deep && ["analyze", "sgf"].iter().any(|word| words.contains(word)) {
                continue;
            }
            let mut command = supertoe(&words.split(' ').collect::<Vec<_>>());
            command.arg(&path);
            if is_deep && words.starts_with("replay") {
                command.arg(format!("--board={}CC", "CC.".repeat(13)));
            }
            let memory = Rounds::run(1, &mut [command])?.median(|costs| costs[0].memory);
            let ratio = memory / SIZE as f64;
            rows.push(format!(
                "{name}, {words}: {:.0} MiB, {ratio:.1} times a record",
                memory / MIB
            ));
        }
    }
    Ok(rows)
}
