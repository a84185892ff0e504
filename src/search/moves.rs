//! Moves inside the search.

/// A move as a small number. Each kind of board has its own numbering.
pub(crate) type Move = u16;

/// The moves among which a search is to choose.
#[derive(Clone, Copy)]
pub(crate) struct Root<'a> {
    pub(crate) moves: &'a [Move],
    /// Whether good moves were left out, so that the result is not the position's own.
    pub(crate) is_partial: bool,
}

#[cfg(any(test, feature = "training"))]
impl<'a> Root<'a> {
    pub(crate) fn whole(moves: &'a [Move]) -> Self {
        Self { moves, is_partial: false }
    }
}
