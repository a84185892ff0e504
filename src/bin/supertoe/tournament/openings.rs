//! The positions that games start from.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use supertoe::Position;
use supertoe::opponent::{Opponent, Random};
use supertoe::report::Origin;

use crate::options::input;
use crate::options::reading::ReadingArgs;
use crate::terminal::console::Console;
use crate::terminal::failure::Failure;
use crate::terminal::prose::{describe_fault, describe_rejection, describe_warning, place};

/// How often a random opening may take back a move that decided it, for each of its moves.
const RETRIES: usize = 1000;

pub enum Openings {
    Random {
        empty: Position,
        plies: usize,
    },
    /// Never empty.
    Listed(Vec<Position>),
}

impl Openings {
    pub fn random(empty: Position, plies: usize) -> anyhow::Result<Self> {
        let squares = empty.variant().size().map(supertoe::Size::area);
        let squares = squares.unwrap_or(9_usize.saturating_pow(empty.depth() as u32));
        ensure!(plies < squares, "--random-plies must be under {squares}, the board's squares");
        Ok(Self::Random { empty, plies })
    }

    /// Checks every game in a file, and keeps the first `wanted`.
    pub fn read(
        path: &Path,
        reading: &ReadingArgs,
        empty: &Position,
        wanted: u64,
        console: Console,
    ) -> Result<Self, Failure> {
        let (file, mut openings) = (path.to_string_lossy(), Vec::new());
        let mut parser = reading.parser(empty.variant())?;
        let stream = input::open(path).with_context(|| input::unreadable(&file))?;
        let (mut reader, mut has_warned) = (reading.reader(stream, &parser), false);
        while let Some(block) = reader.read().with_context(|| input::unreadable(&file))? {
            for entry in block.entries().filter(|entry| !entry.is_blank()) {
                let (origin, game) = (Origin::new(&file, entry.line()), entry.parse(&mut parser));
                if let Some(warning) = game.warning.filter(|_| !has_warned) {
                    console.warning(describe_warning(origin, warning));
                    has_warned = true;
                }
                let record =
                    game.record.map_err(|error| anyhow!(describe_fault(origin, &error)))?;
                let opening = check(record, empty).with_context(|| place(origin, (1, 1)))?;
                openings.extend(Some(opening).filter(|_| (openings.len() as u64) < wanted));
            }
        }
        if openings.is_empty() {
            return Err(anyhow!("{} has no openings", input::spoken(&file)).into());
        }
        Ok(Self::Listed(openings))
    }

    /// The opening of a round, counted from 0. The `seed` is the round's own.
    pub fn get(&self, round: u64, seed: u64) -> anyhow::Result<Position> {
        let (mut position, plies) = match self {
            Self::Listed(list) => return Ok(list[(round % list.len() as u64) as usize].clone()),
            Self::Random { empty, plies } => (empty.clone(), *plies),
        };
        let (mut random, mut retries) = (Random::new(seed), 0);
        while position.record().moves().len() < plies {
            position.play(random.choose(&position)?.square)?;
            if position.outcome().is_some() {
                retries += 1;
                ensure!(
                    retries <= RETRIES * plies,
                    "random games are decided before move {plies}; use fewer --random-plies"
                );
                // Going back further now and then leads out of a line where every move decides.
                let back = 1 << retries.trailing_zeros();
                position.rewind(position.record().moves().len().saturating_sub(back));
            }
        }
        Ok(position)
    }
}

/// The position after `record`, if a game on the `empty` board can go on from there.
fn check(record: &supertoe::Record, empty: &Position) -> anyhow::Result<Position> {
    let (variant, depth, report) = (record.variant(), record.depth(), supertoe::judge(record));
    ensure!(
        variant == empty.variant(),
        "the opening is for {variant}, and the match for {}; add `--variant {variant}`",
        empty.variant()
    );
    ensure!(depth == empty.depth(), "the opening has depth {depth}; add `--depth {depth}`");
    if let Some(rejection) = report.rejected.first() {
        anyhow::bail!(describe_rejection(rejection));
    }
    ensure!(report.outcome.is_none(), "the opening is already decided");
    Ok(record.into())
}
