//! Moves inside the search.

/// A move as a small number. Each kind of board has its own numbering.
pub(crate) type Move = u16;
