//! The opponent that plays anything.

use super::{Limits, OnProgress, Opponent, Refusal, Reply, ReplyError, expect_move};
use crate::game::Position;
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
    fn reply(
        &mut self,
        position: &Position,
        _: &Limits,
        _: OnProgress<'_>,
    ) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        Ok(position.random_move(&mut self.0).ok_or(Refusal::Decided)?.into())
    }
}
