//! What each notation implements, and the reading that all but the standard one share.

use super::cursor::Cursor;
use super::fault::{Cause, Fault};
use super::geometry::Geometry;
use crate::game::Record;
use crate::rules::Square;

/// How a record's moves are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// All of them, with runs of tidy moves on a fast path.
    Fast,
    /// Each by the general parser, which stops at the start of the move after this many.
    Stepwise(usize),
}

/// A way to write moves.
pub(super) trait System: Sync {
    /// What is written between moves.
    fn joint(&self) -> &'static str;

    /// Why this board's squares can't be written, if so.
    fn refusal(&self, _geometry: &Geometry) -> Option<&'static str> {
        None
    }

    /// Appends the name of a square of the board.
    fn write(&self, square: Square, geometry: &Geometry, out: &mut Vec<u8>);

    /// Reads the moves of `record`, whose variant is set. Where they can't show the depth, it is that
    /// of `geometry`.
    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        geometry: &Geometry,
        pace: Pace,
    ) -> Result<(), Fault>;
}

/// Reads each move with `read_move`, which returns `None` for one that is off the board.
#[inline]
pub(super) fn read_each(
    cursor: &mut Cursor<'_>,
    record: &mut Record,
    geometry: &Geometry,
    pace: Pace,
    read_move: impl Fn(&mut Cursor<'_>) -> Result<Option<Square>, Fault>,
) -> Result<(), Fault> {
    record.depth = geometry.depth;
    while cursor.skip_gap() && pace != Pace::Stepwise(record.moves.len()) {
        let start = cursor.offset();
        let square = read_move(cursor)?;
        let off_grid =
            || Cause::OffGrid(geometry.width, geometry.height).at(start..cursor.offset());
        record.moves.push(square.ok_or_else(off_grid)?);
    }
    Ok(())
}

/// Reads a whole number, which may be negative. One that is absurdly large stays so.
#[inline]
pub(super) fn read_number(cursor: &mut Cursor<'_>) -> Result<i64, Fault> {
    let (start, is_negative) = (*cursor, cursor.take(|byte| byte == b'-').is_some());
    let number = cursor.take_number();
    match (number, cursor.peek()) {
        (None, _) | (_, Some(b'-' | b'.' | b'A'..=b'Z' | b'a'..=b'z')) => Err(not_a_move(start)),
        (Some(number), _) => Ok(if is_negative { -number } else { number }),
    }
}

/// Reads two numbers.
#[inline]
pub(super) fn read_pair(cursor: &mut Cursor<'_>) -> Result<[i64; 2], Fault> {
    let start = cursor.offset();
    let first = read_number(cursor)?;
    let end = cursor.offset();
    if !cursor.skip_gap() {
        return Err(Cause::HalfPair.at(start..end));
    }
    Ok([first, read_number(cursor)?])
}

/// The fault of what starts at the cursor.
#[cold]
pub(super) fn not_a_move(cursor: Cursor<'_>) -> Fault {
    let word = cursor.run_of(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    if word.end == cursor.offset() {
        cursor.unexpected()
    } else {
        Cause::NotInNotation.at(cursor.offset()..word.end)
    }
}

pub(super) fn write_number(number: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

pub(super) fn write_pair([first, second]: [i64; 2], between: u8, out: &mut Vec<u8>) {
    write_number(first, out);
    out.push(between);
    write_number(second, out);
}
