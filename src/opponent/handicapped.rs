//! The opponents between `random` and `strong`.

use super::{
    Limits, OnProgress, Opponent, Refusal, Reply, ReplyError, expect_move, expect_searchable,
};
use crate::game::Position;
use crate::search::{Level, Searcher};

/// Plays at a level. It never reads the clock, so its seed fixes its moves on any machine.
#[derive(Debug)]
pub(super) struct Handicapped {
    level: Level,
    searcher: Searcher,
}

impl Handicapped {
    pub(super) fn new(level: Level, seed: u64) -> Self {
        Self { level, searcher: Searcher::new(seed) }
    }
}

impl Opponent for Handicapped {
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        expect_searchable(position)
    }

    fn reply(
        &mut self,
        position: &Position,
        _: &Limits,
        _: OnProgress<'_>,
    ) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        Ok(self.searcher.play_at(&self.level, position).into())
    }
}
