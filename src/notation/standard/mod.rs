//! The standard notation: `NW.CC, NC.CC` on nested boards, and `h8, i9` or `5 1 9` on flat ones.

mod flat;
mod nested;
mod tidy;

use super::cursor::Cursor;
use super::fault::Fault;
use crate::game::Record;

/// How a record's moves are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// All of them, with runs of tidy moves on a fast path.
    Fast,
    /// Each by the general parser, which stops at the start of the move after this many.
    Stepwise(usize),
}

/// Reads the moves of `record`, whose variant is set.
#[inline]
pub(super) fn read(cursor: &mut Cursor<'_>, record: &mut Record, pace: Pace) -> Result<(), Fault> {
    match record.variant.size() {
        Some(size) => flat::read(cursor, size, &mut record.moves, pace),
        None => nested::read(cursor, record, pace),
    }
}
