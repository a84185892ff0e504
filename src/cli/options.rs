//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};

use anyhow::Context;
use supertoe::{Position, Variant};

/// The depth of a nested game that no move and no option sets.
const USUAL_DEPTH: usize = 2;

/// A seed for a run that was given none.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// The empty board of `variant`, at the depth of `--depth` if that was given.
pub fn empty_board(variant: Variant, depth: Option<usize>) -> anyhow::Result<Position> {
    let depth = depth.unwrap_or(if variant.size().is_some() { 1 } else { USUAL_DEPTH });
    Position::new(variant, depth).with_context(|| format!("--depth {depth} is out of range"))
}
