//! Nested boards and their rules.

mod board;
pub(crate) mod nine;

pub(crate) use board::NestedBoard;

/// What sets one nested variant apart from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// A decided board takes no more moves at any level, not only at the innermost.
    pub(crate) closes: bool,
    /// A move chooses the board in which the opponent must answer.
    pub(crate) sends: bool,
}

impl Rules {
    pub(crate) const FREE: Self = Self { closes: false, sends: false };
    pub(crate) const CLOSED: Self = Self { closes: true, ..Self::FREE };
    pub(crate) const ULTIMATE: Self = Self { sends: true, ..Self::CLOSED };
}
