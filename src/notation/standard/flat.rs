//! The moves of a flat record, such as `h8, i9` or `5 1 9`.

use fearless_simd::Level;

use super::Pace;
use super::tidy::{self, Names};
use crate::fast::flat_moves;
use crate::game::Record;
use crate::notation::cursor::Cursor;
use crate::notation::fault::{Cause, Fault};
use crate::notation::pairs;
use crate::rules::{Point, Size, Square};

/// Reads every move. The first decides whether squares are numbers or coordinates.
#[expect(clippy::inline_always, reason = "on a short record, the call would be felt")]
#[inline(always)]
pub(super) fn read(
    cursor: &mut Cursor<'_>,
    size: Size,
    record: &mut Record,
    pace: Pace,
) -> Result<(), Fault> {
    cursor.skip_blanks();
    if pace == Pace::Fast {
        cursor.advance(read_tidy(cursor.rest(), size, &mut record.moves));
    }
    if cursor.peek().is_none() { Ok(()) } else { read_rest(cursor, size, record, pace) }
}

/// Reads the moves after the first tidy ones.
#[inline(never)]
fn read_rest(
    cursor: &mut Cursor<'_>,
    size: Size,
    record: &mut Record,
    pace: Pace,
) -> Result<(), Fault> {
    cursor.underscore_separates = true;
    let moves = &mut record.moves;
    let first = cursor.offset();
    let mut first_is_lettered = (!moves.is_empty()).then_some(true);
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
        if cursor.take_separator() && letter.is_some() && pace == Pace::Fast {
            cursor.skip_blanks();
            cursor.advance(read_tidy(cursor.rest(), size, moves));
        }
    }
    let all = first..cursor.text().trim_ascii_end().len();
    if first_is_lettered == Some(false) && pairs::are_grouped(&cursor.text()[all.clone()]) {
        return Err(Cause::Pairs.at(all));
    }
    Ok(())
}

/// The place with this letter and row number. A `letter` that is none is off every board.
fn lettered(size: Size, letter: u8, number: u8) -> Option<Point> {
    let column = (letter | 0x20).wrapping_sub(b'a');
    let point = Point { column, row: number.wrapping_sub(1) };
    size.contains(point).then_some(point)
}

/// The fast path, for moves that are a letter and one or two digits. Returns the bytes read.
#[inline]
fn read_tidy(text: &[u8], size: Size, moves: &mut Vec<Square>) -> usize {
    if size.height < 10 {
        tidy::read(text, OneDigit(size), moves)
    } else {
        tidy::read(text, TwoDigits(size), moves)
    }
}

/// The names on a board whose rows all have one digit.
#[derive(Clone, Copy)]
struct OneDigit(Size);

impl Names for OneDigit {
    fn first_len(self, _: &[u8]) -> usize {
        2
    }

    #[inline]
    fn first(self, text: &[u8]) -> Option<(Square, usize)> {
        let &[letter, digit] = text.first_chunk()?;
        Some((lettered(self.0, letter, digit.wrapping_sub(b'0'))?.into(), 2))
    }

    #[expect(clippy::inline_always, reason = "it must be compiled for its joint")]
    #[inline(always)]
    fn many<const JOINT: usize>(
        self,
        text: &[u8],
        joint: [u8; JOINT],
        moves: &mut Vec<Square>,
    ) -> usize {
        flat_moves::read_short(text, joint, self.0, moves)
    }
}

/// The names on a higher board.
#[derive(Clone, Copy)]
struct TwoDigits(Size);

impl Names for TwoDigits {
    fn first_len(self, text: &[u8]) -> usize {
        2 + usize::from(text.get(2).is_some_and(u8::is_ascii_digit))
    }

    #[inline]
    fn first(self, text: &[u8]) -> Option<(Square, usize)> {
        let digit =
            |at: usize| text.get(at).map(|byte| byte.wrapping_sub(b'0')).filter(|&it| it < 10);
        let (first, second) = (digit(1)?, digit(2));
        let (number, len) = second.map_or((first, 2), |second| (10 * first + second, 3));
        Some((lettered(self.0, text[0], number)?.into(), len))
    }

    #[expect(clippy::inline_always, reason = "it must be compiled for its joint")]
    #[inline(always)]
    fn many<const JOINT: usize>(
        self,
        text: &[u8],
        joint: [u8; JOINT],
        moves: &mut Vec<Square>,
    ) -> usize {
        flat_moves::read(Level::new(), text, joint, self.0, moves)
    }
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
