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
    /// An overline, which is a run longer than the winning line, does not win.
    pub(crate) exact: bool,
}

impl Rules {
    /// Whether an unbroken run of this many marks wins.
    pub(crate) fn wins_with(self, run: u32) -> bool {
        let Self { size, exact } = self;
        let line = u32::from(size.line);
        run == line || run > line && !exact
    }

    pub(super) fn describe(self) -> String {
        let Self { size: Size { line, .. }, exact } = self;
        if exact {
            format!("Exactly {line} in a line win, and a longer line does not.")
        } else {
            format!("{line} in a line win.")
        }
    }
}
