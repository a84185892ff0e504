//! One board of nine squares, at any level.

use super::nine;
use crate::rules::{Outcome, Player};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The squares that X and O have taken, each as a set of [`nine`].
    taken: [u16; 2],
    /// The squares that won the board, fixed by the move that won it.
    pub(super) winning: u16,
    /// How many squares are taken or drawn.
    decided: u8,
    /// How many squares have no room for a mark. It is counted only if won boards stay playable.
    full: u8,
    /// For each square of an innermost board, the index of the move that marked it. For each square
    /// of any other board, the node of the board in it.
    pub(super) slots: [u32; 9],
}

impl Node {
    pub(super) const fn taken(&self, player: Player) -> u16 {
        self.taken[player.index()]
    }

    pub(super) const fn is_taken(&self, step: usize) -> bool {
        (self.taken[0] | self.taken[1]) >> step & 1 != 0
    }

    pub(super) fn owner(&self, step: usize) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&player| self.taken(player) >> step & 1 != 0)
    }

    pub(super) const fn is_won(&self) -> bool {
        self.winning != 0
    }

    /// Whether the board is won or drawn.
    pub(super) const fn is_decided(&self) -> bool {
        self.is_won() || self.decided == 9
    }

    pub(super) const fn is_full(&self) -> bool {
        self.full == 9
    }

    /// Counts one more square as full. Returns whether the whole board now is.
    pub(super) const fn fill(&mut self) -> bool {
        self.full += 1;
        self.is_full()
    }

    /// Decides one square. Returns the board's own outcome if that decides the board.
    pub(super) fn decide(&mut self, step: usize, outcome: Outcome) -> Option<Outcome> {
        self.decided += 1;
        if let Outcome::Won(player) = outcome {
            self.taken[player.index()] |= 1 << step;
            let lines = nine::in_lines(self.taken(player));
            if lines != 0 && !self.is_won() {
                self.winning = lines;
                return Some(outcome);
            }
        }
        (self.decided == 9 && !self.is_won()).then_some(Outcome::Drawn)
    }
}
