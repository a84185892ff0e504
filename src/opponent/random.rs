//! The opponent that plays anything.

use super::{Choice, Opponent, Refusal, expect_move};
use crate::Position;
use crate::rng::Rng;

/// Plays a uniformly random legal move.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// An opponent whose moves are fixed by `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl Opponent for Random {
    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
        expect_move(self, position)?;
        position.random_move(&mut self.0).map(Choice::new).ok_or(Refusal::Decided)
    }
}
