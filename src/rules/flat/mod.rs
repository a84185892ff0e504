//! Flat boards and their rules.

mod board;
mod direction;
mod size;

pub(crate) use board::FlatBoard;
pub(crate) use direction::Direction;
pub use size::Size;

/// What sets one flat variant apart from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub(crate) size: Size,
}

impl Rules {
    /// Whether an unbroken run of this many marks wins.
    pub(crate) fn wins_with(self, run: u32) -> bool {
        let Self { size } = self;
        run >= size.line.into()
    }
}
