//! Flat boards and their rules.

mod board;
mod caro;
mod definition;
mod direction;
mod renju;
mod rule;
mod size;
mod window;

pub(crate) use board::FlatBoard;
pub(crate) use definition::Definition;
pub(crate) use direction::Direction;
pub(crate) use renju::Stones;
pub(crate) use rule::{Rule, TABLE};
pub use size::Size;
pub(crate) use window::{STEPS, Window};

use super::Player;

/// What sets one flat variant apart from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
}

impl Rules {
    /// Whether some moves are forbidden to `player`.
    #[inline]
    pub(crate) fn has_fouls(self, player: Player) -> bool {
        self.rule.definition().has_fouls && player == Player::X
    }

    /// What finds the fouls on the empty board, if the rule has any.
    #[inline]
    pub(crate) fn stones(self) -> Option<Box<Stones>> {
        self.rule.definition().has_fouls.then(|| Box::new(Stones::new(self.size)))
    }

    pub(super) fn describe(self) -> String {
        self.rule.row().description.replace('K', &self.size.line.to_string())
    }
}
