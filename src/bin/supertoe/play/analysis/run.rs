//! The analysis of one game.

use std::sync::atomic::Ordering;

use anyhow::{Context, bail};
use supertoe::analysis::{Analysis, DEFAULT_SEED, KEY, Lessons};
use supertoe::opponent::{Builtin, Limits, Refusal};
use supertoe::{Notation, Position};

use crate::system::terminal::{Failure, Progress};

/// Checks that `opponent` can search the game of `position`.
pub fn check(opponent: Builtin, position: &Position) -> anyhow::Result<()> {
    let accepted = opponent.create(0).accepts(position);
    if let Err(Refusal::DeeperThan(limit)) = accepted {
        bail!("the game has depth {}, and the search takes depth 1 to {limit}", position.depth());
    }
    accepted.with_context(|| format!("`{opponent}` can't play this game"))
}

/// Analyses a game, and moves `progress` on for each position.
pub fn run(
    game: &Position,
    limits: &Limits,
    seed: u64,
    progress: &Progress,
) -> Result<Analysis, Failure> {
    progress.set_total(game.record().moves().len() as u64 + 1);
    let analysis = search(game, limits, seed, || progress.advance(1));
    progress.clear();
    analysis
}

/// Analyses a game, and calls `on_position` after each position.
pub fn search(
    game: &Position,
    limits: &Limits,
    seed: u64,
    on_position: impl FnMut(),
) -> Result<Analysis, Failure> {
    check(Builtin::default(), game)?;
    let analysis = Analysis::of(game, &mut *Builtin::default().create(seed), limits, on_position);
    if limits.stop.as_ref().is_some_and(|interrupted| interrupted.load(Ordering::Relaxed)) {
        return Err(Failure::Interrupted);
    }
    Ok(analysis.map_err(anyhow::Error::new)?)
}

/// The lessons of a `game` that has had its `analysis`.
pub fn lessons(analysis: Analysis, game: &Position, limits: &Limits) -> Lessons {
    Lessons::new(analysis, game, &mut *Builtin::default().create(DEFAULT_SEED), limits)
}

/// The table of verdicts, its key, and the turning point.
pub fn report(analysis: &Analysis, notation: Notation) -> String {
    format!("{}\n{KEY}\n{}", analysis.table(notation), analysis.conclusion(notation))
}
