//! The moves of a nested record, such as `NW.CC, NC.CC`.

use crate::game::Record;
use crate::notation::cursor::Cursor;
use crate::notation::fault::{Cause, Fault};
use crate::rules::{MAX_DEPTH, Path, step_named};

/// Appends moves to a record until it has as many as the `limit`. The first sets its depth.
pub(super) fn read(
    cursor: &mut Cursor<'_>,
    record: &mut Record,
    limit: usize,
) -> Result<(), Fault> {
    let mut tabs_separate = None;
    cursor.skip_blanks();
    // With move numbers, as in `1. NW.CC NC.CC 2. NW.NW`, a blank is enough between moves.
    let is_numbered = record.moves.is_empty() && cursor.skip_move_number();
    while cursor.find_move()? && record.moves.len() < limit {
        let start = cursor.offset();
        let (path, end) = read_path(cursor)?;
        let depth = path.len();
        if record.moves.is_empty() {
            record.depth = depth;
        }
        let separated = cursor.take_separator()
            || cursor.peek().is_none()
            || is_numbered && cursor.offset() > end
            || cursor.text()[end..cursor.offset()].contains(&b'\t')
                && *tabs_separate.get_or_insert_with(|| has_no_separator(cursor.text()));
        if !separated {
            return Err(run_on(*cursor, end, depth < record.depth));
        }
        if depth != record.depth {
            return Err(Cause::OtherDepth { found: depth, expected: record.depth }.at(start..end));
        }
        record.moves.push(path.into());
    }
    Ok(())
}

/// Reads a move and the blanks after it. Returns it with the offset at which it ends.
fn read_path(cursor: &mut Cursor<'_>) -> Result<(Path, usize), Fault> {
    let mut path = Path::ROOT;
    for level in 0..MAX_DEPTH {
        path = path.then(level, read_step(cursor)?);
        let end = cursor.offset();
        cursor.skip_blanks();
        let dot = cursor.offset();
        if cursor.take(|byte| byte == b'.').is_none() {
            return Ok((path, end));
        }
        cursor.skip_blanks();
        if cursor.peek().is_none() || { *cursor }.take_separator() {
            return Err(Cause::TrailingDot.at(dot..dot + 1));
        }
    }
    Err(Cause::TooDeep.at(cursor.offset()..cursor.word().end))
}

#[inline]
fn read_step(cursor: &mut Cursor<'_>) -> Result<usize, Fault> {
    let start = cursor.offset();
    let row =
        cursor.take(|byte| byte.is_ascii_alphanumeric()).ok_or_else(|| cursor.unexpected())?;
    cursor.skip_blanks();
    let column = cursor.peek().unwrap_or_default();
    let step = step_named([row, column]).ok_or_else(|| unknown_step(*cursor, start))?;
    cursor.advance(1);
    Ok(step)
}

/// The fault of a name that begins at `start`, with the cursor where its second letter belongs.
#[cold]
fn unknown_step(cursor: Cursor<'_>, start: usize) -> Fault {
    let is_lone_digit = cursor.text()[start].is_ascii_digit() && cursor.word().start > start;
    match cursor.peek() {
        Some(byte) if !byte.is_ascii() || byte == 0 => cursor.unexpected(),
        Some(byte) if byte.is_ascii_alphanumeric() && !is_lone_digit => {
            Cause::UnknownSquare.at(start..cursor.word().end)
        }
        _ => Cause::UnknownSquare.at(start..start + 1),
    }
}

/// Whether the record has no separator, other than trailing ones.
fn has_no_separator(text: &[u8]) -> bool {
    memchr::memchr2(b',', b';', text)
        .is_none_or(|first| Cursor::new(&text[first..]).only_padding_left())
}

/// The fault of a move that ends at `end` and is followed by something other than a separator.
#[cold]
fn run_on(cursor: Cursor<'_>, end: usize, too_shallow: bool) -> Fault {
    let (start, mut ahead) = (cursor.offset(), cursor);
    let word = cursor.word();
    let names_square = read_step(&mut ahead).is_ok();
    if word.end == start {
        cursor.unexpected()
    } else if !names_square && start == end {
        Cause::UnknownSquare.at(word)
    } else if names_square && too_shallow {
        Cause::MissingDot.at(start..ahead.offset())
    } else {
        Cause::MissingComma.at(start..word.end)
    }
}
