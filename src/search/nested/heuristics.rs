//! What can be seen in a nested position without searching: wins in one, and likely moves.

use super::packed::{Packed, child, join, parent, split};
use crate::game::Value;
use crate::rng::Rng;
use crate::rules::nested::nine;
use crate::rules::{Outcome, Player, bits};
use crate::search::Move;
use crate::search::parameters::nested::{FREE_MOVE_PENALTY, GAINS, GIFT_PENALTY, SQUARE_WEIGHTS};

impl<const BOARDS: usize> Packed<BOARDS> {
    /// The squares of `board` that would win it for `player`.
    #[inline]
    pub(super) fn winning_squares(&self, board: usize, player: Player) -> u16 {
        nine::completing(self.taken[player.index()][board]) & self.open[board]
    }

    /// A legal move that wins the game.
    #[inline]
    pub(in crate::search) fn winning_move(&self) -> Option<Move> {
        if self.tie_break_is_near() {
            self.legal_moves().find(|&next| self.is_won_after(next, self.turn))
        } else if self.winning_squares(0, self.turn) == 0 {
            None
        } else {
            self.winning_move_in(0, false)
        }
    }

    /// Whether the next move can bring on a tie-break, which may go to either player.
    #[inline]
    fn tie_break_is_near(&self) -> bool {
        self.breaks_ties && self.open[0].is_power_of_two()
    }

    pub(super) fn is_won_after(mut self, next: Move, winner: Player) -> bool {
        self.play(next);
        self.outcome == Some(Outcome::Won(winner))
    }

    /// A win if `next` wins at once, a loss if it loses at once or to the reply, and else a draw.
    pub(super) fn value_at_once(mut self, next: Move) -> Value {
        let own = self.turn;
        self.play(next);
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
        [wins, blocks, prepares]
            .into_iter()
            .zip(GAINS)
            .map(|(has, gain)| i32::from(has) * gain)
            .sum()
    }

    /// How much an innermost `board` matters to `player`.
    #[inline]
    fn stake(&self, board: usize, player: Player) -> i32 {
        match parent(board) {
            Some((outer, _)) if self.open[outer] == 0 => 0,
            Some((outer, step)) => SQUARE_WEIGHTS[step] + self.gain(outer, step, player),
            None => 1,
        }
    }

    /// What a legal move gains in its own board, by how much that board matters.
    #[inline]
    pub(super) fn local_gain(&self, next: Move) -> i32 {
        let (board, step) = split(next);
        self.gain(board, step, self.turn) * self.stake(board, self.turn)
    }

    /// A rough measure of how good a legal move is, where 0 is ordinary.
    #[inline]
    pub(super) fn prior(&self, next: Move) -> i32 {
        let gain = self.local_gain(next);
        if !self.sends {
            return gain;
        }
        let (destination, other) = (self.destination(next), self.turn.other());
        if destination < Self::INNERMOST {
            gain - FREE_MOVE_PENALTY
        } else if self.winning_squares(destination, other) != 0 {
            gain - GIFT_PENALTY * self.stake(destination, other)
        } else {
            gain
        }
    }

    /// Plays the game out at random, except that a win in one is taken. Steering playouts by
    /// [`prior`](Self::prior) makes the search weaker, since it then gets far fewer of them.
    pub(super) fn play_out(mut self, rng: &mut Rng) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome {
                return outcome;
            }
            if self.winning_move().is_some() {
                return Outcome::Won(self.turn);
            }
            self.play(self.random_move(rng));
        }
    }
}
