//! Counts the move sequences on a nested board.

use super::packed::{Packed, child, join, parent};
use crate::game::Position;
use crate::rules::bits;
use crate::rules::nested::Rules;

/// Counts from an unfinished `position`, for one or more `plies`.
pub(crate) fn perft<const BOARDS: usize>(rules: Rules, position: &Position, plies: u32) -> u64 {
    Packed::<BOARDS>::of(rules, position).count(plies)
}

impl<const BOARDS: usize> Packed<BOARDS> {
    #[inline]
    fn count(&self, plies: u32) -> u64 {
        match plies {
            _ if self.outcome.is_some() || plies > self.playable[0].into() => 0,
            1 => self.move_count().into(),
            _ => self.count_in(self.target, plies),
        }
    }

    /// Counts the sequences of two or more `plies` that start inside `board`.
    fn count_in(&self, board: usize, plies: u32) -> u64 {
        if board < Self::INNERMOST {
            let inner =
                (0..9).map(|step| child(board, step)).filter(|&inner| self.playable[inner] > 0);
            return inner.map(|inner| self.count_in(inner, plies)).sum();
        }
        // Bulk counting: the answers to a move that decides no board can be counted without it.
        let open = self.empty(board);
        let is_bulk = plies == 2 && !open.is_power_of_two();
        let quiet = if is_bulk { open & !self.winning_squares(board, self.turn) } else { 0 };
        let answers = |step| {
            let target = if self.sends { self.destination(join(board, step)) } else { 0 };
            let has_move = target == 0
                || target == board
                || parent(board).is_some_and(|(outer, _)| outer == target);
            u64::from(self.playable[target] - u16::from(has_move))
        };
        let after = |step| {
            let mut position = *self;
            position.play(join(board, step));
            position.count(plies - 1)
        };
        bits::members(quiet).map(answers).sum::<u64>()
            + bits::members(open & !quiet).map(after).sum::<u64>()
    }
}
