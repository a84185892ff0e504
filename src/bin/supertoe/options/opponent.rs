//! Whether an opponent suits a game, and how long it may think.

use std::time::Duration;

use anyhow::{Context, bail};
use supertoe::Position;
use supertoe::opponent::{Builtin, Limits, Refusal};

/// The limits that `--time` and `--nodes` give.
pub fn limits(time: Option<Duration>, nodes: Option<u64>) -> Limits {
    let mut limits = Limits::new();
    (limits.time, limits.nodes) = (time, nodes);
    limits
}

/// Checks that `opponent` plays the game of `position`.
pub fn check(opponent: Builtin, position: &Position) -> anyhow::Result<()> {
    let accepted = opponent.create(0).accepts(position);
    accepted.with_context(|| format!("`{opponent}` can't play this game"))
}

/// Checks that the game is no deeper than `opponent` searches.
pub fn check_depth(opponent: Builtin, position: &Position) -> anyhow::Result<()> {
    if let Err(Refusal::DeeperThan(limit)) = opponent.create(0).accepts(position) {
        bail!("the game has depth {}, and the search takes depth 1 to {limit}", position.depth());
    }
    Ok(())
}
