//! The rules by which a tree search may prove the nodes that it exhausts, as in MCTS-Solver.

use crate::game::Value;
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
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the tree search is slower if it is called")]
    pub(crate) fn at_once<const BOARDS: usize>(packed: &Packed<BOARDS>) -> Option<Self> {
        match packed.outcome {
            Some(outcome) => {
                Some(Self { value: Value::of(outcome, packed.turn.other()), plies: 0 })
            }
            None => packed.winning_move().map(|_| Self { value: Value::Loss, plies: 1 }),
        }
    }

    /// The value of a move, if one of all the `replies` to it wins or all are solved. The reply is
    /// the shortest win, or else a draw, or else the longest loss.
    #[inline]
    pub(crate) fn from_replies(
        mut replies: impl Iterator<Item = Option<Self>> + Clone,
    ) -> Option<Self> {
        let solved = replies.clone().flatten();
        let wins = solved.clone().filter(|reply| reply.value == Value::Win);
        let best = wins.min_by_key(|win| win.plies).or_else(|| {
            let solved = replies.all(|reply| reply.is_some()).then_some(solved)?;
            solved.max_by_key(|reply| (reply.value, reply.plies))
        })?;
        Some(Self { value: best.value.for_other(), plies: best.plies + 1 })
    }

    pub(crate) fn value(self) -> Value {
        self.value
    }
}
