//! Nested boards and their rules.

mod board;
pub(crate) mod nine;
mod node;

use std::cmp::Ordering;

use super::{Outcome, Player};
pub(crate) use board::NestedBoard;

/// Where the players may go on moving once boards are decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Playable {
    /// In any innermost board that is not won, even after the game is decided.
    #[default]
    UnwonInnermost,
    /// In no board that is decided, at any level.
    Undecided,
    /// In any board that is not full, until the game is decided.
    Unfilled,
}

/// What sets one nested variant apart from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub(crate) playable: Playable,
    /// A move chooses the board in which the opponent must answer.
    pub(crate) sends: bool,
    /// If the outermost board fills without a line, [`tie_break`] decides the game.
    pub(crate) breaks_ties: bool,
}

impl Rules {
    pub(crate) const FREE: Self =
        Self { playable: Playable::UnwonInnermost, sends: false, breaks_ties: false };
    pub(crate) const CLOSED: Self = Self { playable: Playable::Undecided, ..Self::FREE };
    pub(crate) const ULTIMATE: Self = Self { sends: true, ..Self::CLOSED };
    pub(crate) const CODINGAME: Self = Self { breaks_ties: true, ..Self::ULTIMATE };
    pub(crate) const ULTIMATE_OPEN: Self = Self { playable: Playable::Unfilled, ..Self::ULTIMATE };

    /// Whether no move may follow the game's result.
    pub(crate) const fn ends_with_result(self) -> bool {
        !matches!(self.playable, Playable::UnwonInnermost)
    }

    /// These rules as they apply at `depth`. At depth 1 there are no boards for a tie-break to count.
    pub(crate) const fn at_depth(self, depth: usize) -> Self {
        Self { breaks_ties: self.breaks_ties && depth > 1, ..self }
    }

    pub(super) fn describe(self, depth: usize) -> String {
        if depth == 1 {
            return "3 in a line win.".into();
        }
        let Self { playable, sends, breaks_ties } = self;
        let sentences = [
            Some(
                "3 marks in a line win a board, and 3 boards in a line win the board around them.",
            ),
            sends
                .then_some("Your square picks the board for the next move, if that is still open."),
            (playable == Playable::Unfilled)
                .then_some("A won board keeps its winner, and stays open until it is full."),
            breaks_ties
                .then_some("If nobody makes a line of boards, the one with more boards wins."),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

/// Gives the game to the player who has won more of the outermost board's squares.
pub(crate) fn tie_break([x, o]: [u16; 2]) -> Outcome {
    match x.count_ones().cmp(&o.count_ones()) {
        Ordering::Greater => Outcome::Won(Player::X),
        Ordering::Less => Outcome::Won(Player::O),
        Ordering::Equal => Outcome::Drawn,
    }
}
