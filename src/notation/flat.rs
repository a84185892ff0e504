//! The moves of a flat record, such as `h8, i9` or `5 1 9`.

use super::Pace;
use super::cursor::{Cursor, is_separator};
use super::fault::{Cause, Fault};
use crate::board::{Point, Size, Square};

/// Reads every move. The first decides whether squares are numbers or coordinates.
pub(super) fn read(
    cursor: &mut Cursor<'_>,
    size: Size,
    moves: &mut Vec<Square>,
    pace: Pace,
) -> Result<(), Fault> {
    let mut first_is_lettered = None;
    while cursor.find_move()? && pace != Pace::Stepwise(moves.len()) {
        let start = cursor.offset();
        let letter = cursor.take(|byte| byte.is_ascii_alphabetic());
        let (number, end) = read_number(cursor).ok_or_else(|| no_number(*cursor, start))?;
        if letter.is_none() && cursor.peek().is_some_and(|next| next.is_ascii_alphabetic()) {
            return Err(Cause::NotFlatSquare.at(start..cursor.word().end));
        }
        if *first_is_lettered.get_or_insert(letter.is_some()) != letter.is_some() {
            return Err(Cause::MixedForms.at(start..end));
        }
        if cursor.peek() == Some(b'.') {
            return Err(Cause::DotOnFlatBoard.at(cursor.offset()..cursor.offset() + 1));
        }
        let point = match letter {
            Some(letter) => lettered(size, letter, number),
            None => (1..=size.area()).contains(&number).then(|| size.point(number - 1)),
        };
        moves.push(point.ok_or_else(|| Cause::OffBoard(size).at(start..end))?.into());
        cursor.skip_blanks();
        cursor.take(is_separator);
        if pace == Pace::Fast && letter.is_some() {
            cursor.advance(read_tidy(cursor.rest(), size, moves));
        }
    }
    Ok(())
}

/// The place with this letter and row number. A `letter` that is none is off every board.
fn lettered(size: Size, letter: u8, number: usize) -> Option<Point> {
    let column = (letter | 0x20).wrapping_sub(b'a');
    let point = Point { column, row: u8::try_from(number.checked_sub(1)?).ok()? };
    size.contains(point).then_some(point)
}

/// The fast path: reads moves for as long as each is at most one space, a letter, one or two
/// digits and a separator. Returns the number of bytes read.
fn read_tidy(text: &[u8], size: Size, moves: &mut Vec<Square>) -> usize {
    let mut rest = text;
    loop {
        rest = rest.strip_prefix(b" ").unwrap_or(rest);
        let Some(&[letter, first, second, third]) = rest.first_chunk() else { break };
        let (tens, units) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
        // The number of digits is unpredictable, so it must not be branched on.
        let (number, after) = std::hint::select_unpredictable(
            units < 10,
            (10 * usize::from(tens) + usize::from(units), third),
            (usize::from(tens), second),
        );
        match lettered(size, letter, number) {
            Some(point) if tens < 10 && is_separator(after) => moves.push(point.into()),
            _ => break,
        }
        rest = &rest[3 + usize::from(units < 10)..];
    }
    text.len() - rest.len()
}

/// Reads a number and the quotes after it. Returns it with the offset at which it ends.
fn read_number(cursor: &mut Cursor<'_>) -> Option<(usize, usize)> {
    let mut read = None;
    loop {
        cursor.skip_quotes();
        let Some(digit) = cursor.take(|byte| byte.is_ascii_digit()) else { return read };
        let so_far = read.map_or(0, |(number, _)| number);
        let number = usize::saturating_mul(so_far, 10).saturating_add((digit - b'0').into());
        read = Some((number, cursor.offset()));
    }
}

/// The fault of a move that begins at `start`, with the cursor where its number belongs.
#[cold]
fn no_number(cursor: Cursor<'_>, start: usize) -> Fault {
    if cursor.offset() == start || cursor.peek() == Some(0) {
        cursor.unexpected()
    } else {
        Cause::NotFlatSquare.at(start..cursor.word().end)
    }
}
