//! Tunes the search's numbers by self-play, and prints them for `src/search/parameters.rs`.
//!
//! ```sh
//! cargo run --release --features training --example tune -- 15x15|codingame PAIRS NODES [SEED]
//! ```

use std::env;
use std::io::{self, Write};

use supertoe::tuner::{Number, tune};

/// The variants on which the numbers of alpha-beta, and those of the best-first search, are tuned.
const VARIANTS: [&str; 4] = ["15x15", "renju", "codingame", "ultimate"];

/// The pairs between two reports.
const INTERVAL: u32 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let usage = || format!("usage: tune {} PAIRS NODES [SEED]", VARIANTS.join("|"));
    let [variant, pairs, nodes, seed @ ..] = &arguments[..] else { return Err(usage().into()) };
    if !VARIANTS.contains(&&**variant) || seed.len() > 1 {
        return Err(usage().into());
    }
    let seed = seed.first().map_or(Ok(1), |seed| seed.parse())?;
    let numbers =
        tune(variant.parse()?, pairs.parse()?, nodes.parse()?, seed, |played, numbers| {
            if played % INTERVAL == 0 {
                let values: Vec<_> = numbers.iter().map(|it| format!("{:.3}", it.value)).collect();
                let _ = writeln!(io::stderr(), "{played} pairs: {}", values.join(" "));
            }
        });
    for Number { name, value, .. } in numbers {
        writeln!(io::stdout(), "{name} = {value:.3}")?;
    }
    Ok(())
}
