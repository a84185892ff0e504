//! What can be seen in a nested position without searching: wins in one, and likely moves.

use super::packed::{Packed, child, join, parent, split};
use crate::board::{Outcome, Player, nine};
use crate::dice::Dice;
use crate::opponent::strong::Move;

impl<const BOARDS: usize> Packed<BOARDS> {
    /// The squares of `board` that would win it for `player`.
    #[inline]
    pub(super) fn finishers(&self, board: usize, player: Player) -> u16 {
        nine::completing(self.taken[player.index()][board]) & self.open[board]
    }

    /// A legal move that wins the game.
    #[inline]
    pub(super) fn winning_move(&self) -> Option<Move> {
        if self.finishers(0, self.turn) == 0 { None } else { self.winning_move_in(0, false) }
    }

    fn winning_move_in(&self, board: usize, in_target: bool) -> Option<Move> {
        let in_target = in_target || board == self.target;
        let mut steps = nine::members(self.finishers(board, self.turn));
        if board >= Self::INNERMOST {
            steps.next().filter(|_| in_target).map(|step| join(board, step))
        } else {
            steps.find_map(|step| self.winning_move_in(child(board, step), in_target))
        }
    }

    /// How much the square at `step` of `board` is worth to `player` within that board.
    #[inline]
    fn gain(&self, board: usize, step: usize, player: Player) -> i32 {
        let (own, bit) = (self.taken[player.index()][board], 1 << step);
        let wins = nine::completing(own) & bit != 0;
        let blocks = self.finishers(board, player.other()) & bit != 0;
        let prepares =
            nine::completing(own | bit) & !nine::completing(own) & self.open[board] & !bit != 0;
        8 * i32::from(wins) + 3 * i32::from(blocks) + 2 * i32::from(prepares)
    }

    /// How much an innermost `board` matters to `player`.
    #[inline]
    fn stake(&self, board: usize, player: Player) -> i32 {
        match parent(board) {
            Some((outer, _)) if self.open[outer] == 0 => 0,
            Some((outer, step)) => {
                [3, 2, 3, 2, 4, 2, 3, 2, 3][step] + self.gain(outer, step, player)
            }
            None => 1,
        }
    }

    /// A rough measure of how good a legal move is, where 0 is ordinary.
    #[inline]
    pub(super) fn appeal(&self, next: Move) -> i32 {
        let (board, step) = split(next);
        let gain = self.gain(board, step, self.turn) * self.stake(board, self.turn);
        if !self.rules.sends {
            return gain;
        }
        let (destination, other) = (self.destination(next), self.turn.other());
        if destination < Self::INNERMOST {
            gain - 30
        } else if self.finishers(destination, other) != 0 {
            gain - 6 * self.stake(destination, other)
        } else {
            gain
        }
    }

    /// Plays the game out at random, except that a win in one is taken. Steering playouts by
    /// [`appeal`](Self::appeal) makes the search weaker, since it then gets far fewer of them.
    pub(super) fn play_out(mut self, dice: &mut Dice) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome {
                return outcome;
            }
            if self.winning_move().is_some() {
                return Outcome::Won(self.turn);
            }
            self.play(self.random_move(dice));
        }
    }
}
