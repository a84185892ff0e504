//! What defines a notation.

use super::cursor::Cursor;
use super::fault::Fault;
use crate::game::Record;
use crate::rules::{Grid, Square};

/// How one notation writes and reads moves.
pub(crate) struct Specification {
    /// What is written between moves.
    pub(super) separator: &'static str,
    pub(crate) form: Form,
    /// Why the notation has no names for this board's squares, if it has none.
    pub(super) unsupported: fn(&Grid) -> Option<&'static str>,
    /// Appends the name of a square of the board.
    pub(super) write: fn(Square, &Grid, &mut Vec<u8>),
}

/// What a move is made of.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// A step for each level, which shows the depth. The notation reads these itself.
    Steps(ReadMoves),
    /// One number.
    Number(fn(i64, &Grid) -> Option<Square>),
    /// A letter, which counts from 0 for `a`, and a number.
    Lettered(Locate),
    /// Two numbers.
    Pair(Locate),
}

/// Appends moves to a record whose variant is set, until the text ends or the record has as many as
/// the limit. At the limit, the cursor is left at the start of the next move.
pub(crate) type ReadMoves = fn(&mut Cursor<'_>, &mut Record, usize) -> Result<(), Fault>;

/// The square that two numbers name, if it is on the board.
pub(crate) type Locate = fn(i64, i64, &Grid) -> Option<Square>;
