//! What can be seen in a nested position without searching: wins in one, and likely moves.

use super::packed::{Packed, child, join, parent, split};
use crate::game::Value;
use crate::rules::nested::nine;
use crate::rules::{Outcome, Player, bits};
use crate::search::moves::Move;
use crate::search::parameters::nested::{FREE_MOVE_PENALTY, GAINS, GIFT_PENALTY, SQUARE_WEIGHTS};

impl<const BOARDS: usize> Packed<BOARDS> {
    /// The squares of `board` that would win it for `player`.
    #[inline]
    pub(crate) fn winning_squares(&self, board: usize, player: Player) -> u16 {
        nine::completing(self.taken[player.index()][board]) & self.open[board]
    }

    /// A legal move that wins the game.
    #[inline]
    pub(crate) fn winning_move(&self) -> Option<Move> {
        if self.tie_break_is_near() {
            self.first_move_to_win()
        } else if self.winning_squares(0, self.turn) == 0 {
            None
        } else {
            self.winning_move_in(0, false)
        }
    }

    #[cold]
    fn first_move_to_win(&self) -> Option<Move> {
        self.legal_moves().find(|&mv| self.is_won_after(mv, self.turn))
    }

    /// Whether the next move can bring on a tie-break, which may go to either player.
    #[inline]
    fn tie_break_is_near(&self) -> bool {
        self.breaks_ties && self.open[0].is_power_of_two()
    }

    pub(crate) fn is_won_after(mut self, mv: Move, winner: Player) -> bool {
        self.play(mv);
        self.outcome == Some(Outcome::Won(winner))
    }

    /// A win if `mv` wins at once, a loss if it loses at once or to the reply, and else a draw.
    pub(crate) fn value_at_once(mut self, mv: Move) -> Value {
        let own = self.turn;
        self.play(mv);
        match self.outcome {
            Some(outcome) => Value::of(outcome, own),
            None => self.winning_move().map_or(Value::Draw, |_| Value::Loss),
        }
    }

    fn winning_move_in(&self, board: usize, in_target: bool) -> Option<Move> {
        let in_target = in_target || board == self.target;
        let mut steps = bits::members(self.winning_squares(board, self.turn));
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
        let blocks = self.winning_squares(board, player.other()) & bit != 0;
        let prepares =
            nine::completing(own | bit) & !nine::completing(own) & self.open[board] & !bit != 0;
        let gains = [wins, blocks, prepares].into_iter().zip(GAINS);
        gains.map(|(has, gain)| i32::from(has) * gain).sum()
    }

    /// How much an innermost `board` matters to `player`.
    #[inline]
    fn stake(&self, board: usize, player: Player) -> i32 {
        match parent(board) {
            Some((outer, _)) if self.open[outer] == 0 || self.open[board] == 0 => 0,
            Some((outer, step)) => SQUARE_WEIGHTS[step] + self.gain(outer, step, player),
            None => 1,
        }
    }

    /// What a legal move gains in its own board, by how much that board matters.
    #[inline]
    pub(crate) fn local_gain(&self, mv: Move) -> i32 {
        let (board, step) = split(mv);
        self.gain(board, step, self.turn) * self.stake(board, self.turn)
    }

    /// A rough measure of how good a legal move is, where 0 is ordinary.
    #[inline]
    pub(crate) fn prior(&self, mv: Move) -> i32 {
        let gain = self.local_gain(mv);
        if !self.sends {
            return gain;
        }
        let (destination, other) = (self.destination(mv), self.turn.other());
        if destination < Self::INNERMOST {
            gain - FREE_MOVE_PENALTY
        } else if self.winning_squares(destination, other) != 0 {
            gain - GIFT_PENALTY * self.stake(destination, other)
        } else {
            gain
        }
    }
}
