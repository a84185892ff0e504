//! The moves of a flat record, such as `h8, i9` or `5 1 9`.

use std::hint::select_unpredictable;

use super::Pace;
use crate::notation::cursor::{Cursor, is_separator};
use crate::notation::fault::{Cause, Fault};
use crate::rules::{Point, Size, Square};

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
            Some(letter) => lettered(size, letter, number.try_into().unwrap_or(u8::MAX)),
            None => (1..=size.area()).contains(&number).then(|| size.point(number - 1)),
        };
        moves.push(point.ok_or_else(|| Cause::OffBoard(size).at(start..end))?.into());
        cursor.skip_blanks();
        if let (Some(separator), Some(_), Pace::Fast) = (cursor.take(is_separator), letter, pace) {
            cursor.advance(match cursor.rest() {
                rest @ [b' ', ..] => read_tidy::<1>(rest, size, separator, moves),
                rest => read_tidy::<0>(rest, size, separator, moves),
            });
        }
    }
    Ok(())
}

/// The place with this letter and row number. A `letter` that is none is off every board.
fn lettered(size: Size, letter: u8, number: u8) -> Option<Point> {
    let column = (letter | 0x20).wrapping_sub(b'a');
    let point = Point { column, row: number.wrapping_sub(1) };
    size.contains(point).then_some(point)
}

/// The fast path: reads moves for as long as each is a letter and one or two digits, between
/// `INDENT` spaces and `separator`. Returns the number of bytes read.
#[inline(never)]
fn read_tidy<const INDENT: usize>(
    text: &[u8],
    size: Size,
    separator: u8,
    moves: &mut Vec<Square>,
) -> usize {
    let mut rest = text;
    while let Some(next) = rest.get(..INDENT + 4)
        && next[..INDENT] == [b' '; INDENT]
    {
        let [tens, units] = [1, 2].map(|at| next[INDENT + at].wrapping_sub(b'0'));
        // The number of digits is unpredictable, so it must not be branched on.
        let number =
            select_unpredictable(units < 10, tens.wrapping_mul(10).wrapping_add(units), tens);
        let end = INDENT + 2 + usize::from(units < 10);
        match lettered(size, next[INDENT], number) {
            Some(point) if tens < 10 && next[end] == separator => moves.push(point.into()),
            _ => break,
        }
        rest = &rest[end + 1..];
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
