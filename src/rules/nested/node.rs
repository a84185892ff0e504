//! One board of nine squares, at any level.

use super::nine;
use crate::rules::{Outcome, Player};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// Nine bits each for X's squares, O's and the [`DECIDED`] ones, then [`WON`]. In one word,
    /// they take a move one load and one store.
    state: u32,
    /// The squares that won the board, fixed by the move that won it.
    winning: u16,
    /// In a board of boards, those that are full. It is kept only if won boards stay playable.
    full: u16,
}

/// The number of the set of squares that are taken or drawn. The players' sets come before it.
const DECIDED: usize = 2;

const WON: u32 = 1 << 27;

/// `squares` in the place of the set with this number.
const fn in_set(set: usize, squares: u16) -> u32 {
    (squares as u32) << (9 * set)
}

/// For each step: what a mark of X adds to the state, what one of O does, and what forbids either.
/// Looking these up is quicker than shifting.
static BITS: [[u32; 16]; 3] = {
    let mut table = [[0; _]; _];
    let mut step = 0;
    while step < 9 {
        let decided = in_set(DECIDED, 1 << step);
        table[0][step] = decided | in_set(0, 1 << step);
        table[1][step] = decided | in_set(1, 1 << step);
        table[DECIDED][step] = decided | WON;
        step += 1;
    }
    table
};

impl Node {
    const fn set(self, set: usize) -> u16 {
        (self.state >> (9 * set)) as u16 & nine::FULL
    }

    pub(super) const fn taken(self, player: Player) -> u16 {
        self.set(player.index())
    }

    pub(super) const fn winning(self) -> u16 {
        self.winning
    }

    pub(super) const fn is_won(self) -> bool {
        self.state & WON != 0
    }

    pub(super) const fn is_decided(self, step: usize) -> bool {
        self.set(DECIDED) >> step & 1 != 0
    }

    /// Whether the square is undecided and the board is not won.
    pub(super) fn is_open(self, step: usize) -> bool {
        self.state & BITS[DECIDED][step] == 0
    }

    pub(super) fn outcome_at(self, step: usize) -> Option<Outcome> {
        let owner = [Player::X, Player::O].into_iter().find(|&p| self.taken(p) >> step & 1 != 0);
        self.is_decided(step).then_some(owner.map_or(Outcome::Drawn, Outcome::Won))
    }

    pub(super) const fn win_with(&mut self, squares: u16) {
        (self.state, self.winning) = (self.state | WON, squares);
    }

    /// Whether every square is decided, which in an innermost board means that it is full.
    pub(super) const fn is_all_decided(self) -> bool {
        self.set(DECIDED) == nine::FULL
    }

    pub(super) const fn is_full(self, step: usize) -> bool {
        self.full >> step & 1 != 0
    }

    /// Notes that the board in one square is full. Returns whether all nine are.
    pub(super) const fn fill(&mut self, step: usize) -> bool {
        self.full |= 1 << step;
        self.full == nine::FULL
    }

    /// Decides one square. Returns the board's own outcome if that decides the board.
    #[inline]
    pub(super) fn decide(&mut self, step: usize, outcome: Outcome) -> Option<Outcome> {
        let lines = if let Outcome::Won(player) = outcome {
            self.state |= BITS[player.index()][step];
            nine::in_lines(self.taken(player))
        } else {
            self.state |= in_set(DECIDED, 1 << step);
            0
        };
        // The usual case: no line, and the board is neither full nor won.
        if lines == 0 && self.state < in_set(DECIDED, nine::FULL) {
            return None;
        }
        cold_path();
        if self.is_won() {
            None
        } else if lines == 0 {
            Some(Outcome::Drawn)
        } else {
            self.win_with(lines);
            Some(outcome)
        }
    }
}

/// Tells the compiler that the branch which calls this is the rare one.
#[cold]
const fn cold_path() {}
