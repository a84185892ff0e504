//! `standings`: how its time grows with the players, at ten games for each.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

use crate::measure::{MIB, Rounds, supertoe};

const PLAYERS: [u32; 2] = [2000, 20_000];

/// A name, and among how many of the players after it each one finds its opponents.
const PAIRINGS: [(&str, u32); 3] =
    [("the next in a ladder", 1), ("the next ten", 10), ("anyone", u32::MAX)];

/// Games that X has won, that O has won, and that are drawn.
const GAMES: [&str; 3] = ["1 4 2 5 3", "1 4 2 5 9 6", "1 5 9 2 8 7 3 6 4"];

pub fn growth(folder: &Path) -> Result<Vec<String>> {
    let measure = |(name, reach)| {
        let mut commands = Vec::new();
        for players in PLAYERS {
            let path = folder.join(format!("{players}.txt"));
            write_league(&path, players, reach)?;
            let mut command = supertoe(&["standings"]);
            command.arg(path);
            commands.push(command);
        }
        let rounds = Rounds::run(7, &mut commands)?;
        Ok(format!(
            "against {name}: {} s in {:.0} MiB, which is {:.1} times that of a tenth",
            rounds.spread(|costs| costs[1].wall),
            rounds.median(|costs| costs[1].memory / MIB),
            rounds.spread(|costs| costs[1].wall / costs[0].wall),
        ))
    };
    PAIRINGS.into_iter().map(measure).collect()
}

fn write_league(path: &Path, players: u32, reach: u32) -> Result<()> {
    let (mut file, mut random) = (BufWriter::new(File::create(path)?), Pcg64Mcg::seed_from_u64(1));
    for x in (1..players).flat_map(|player| [player; 10]) {
        let o = x + 1 + random.next_u32() % reach.min(players - 1);
        let o = if reach < players { o.min(players) } else { (o - 1) % players + 1 };
        writeln!(file, "3x3: {} # {x} v {o}", GAMES[random.next_u32() as usize % GAMES.len()])?;
    }
    Ok(file.flush()?)
}
