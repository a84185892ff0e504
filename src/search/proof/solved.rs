//! The rules by which a tree search may prove the nodes that it exhausts, as in MCTS-Solver.

use crate::game::Value;
use crate::search::moves::Move;
use crate::search::nested::Packed;

/// The proven value of a move, for the player who makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solved {
    pub(super) value: Value,
    /// How many moves of both players follow it to the end of the game.
    pub(super) plies: u16,
}

impl Solved {
    /// The value of the move that led to `packed`, if it ended the game or loses to the reply.
    #[inline]
    pub(crate) fn at_once<const BOARDS: usize>(packed: &Packed<BOARDS>) -> Option<Self> {
        match packed.outcome {
            Some(outcome) => {
                Some(Self { value: Value::of(outcome, packed.turn.other()), plies: 0 })
            }
            None => packed.winning_move().map(|_| Self { value: Value::Loss, plies: 1 }),
        }
    }

    pub(crate) fn value(self) -> Value {
        self.value
    }
}

/// A move that is proven to be the best in its position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BestMove(pub(super) Move, pub(super) Solved);

impl BestMove {
    /// The best of all a position's `moves`, if one wins or all are solved. It is the shortest win,
    /// or else a draw, or else the longest loss.
    #[inline]
    pub(crate) fn among(
        mut moves: impl Iterator<Item = (Move, Option<Solved>)> + Clone,
    ) -> Option<Self> {
        let solved = moves.clone().filter_map(|(mv, solved)| Some(Self(mv, solved?)));
        let wins = solved.clone().filter(|Self(_, solved)| solved.value == Value::Win);
        wins.min_by_key(|Self(_, win)| win.plies).or_else(|| {
            let solved = moves.all(|(_, solved)| solved.is_some()).then_some(solved)?;
            solved.max_by_key(|Self(_, solved)| (solved.value, solved.plies))
        })
    }

    /// The value of the move to which this is the best reply.
    pub(crate) fn previous_move(self) -> Solved {
        Solved { value: self.1.value.for_other(), plies: self.1.plies + 1 }
    }
}
