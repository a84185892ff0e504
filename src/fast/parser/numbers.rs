//! Tidy moves in the notations that are made of numbers. Each is followed by a separator, so the
//! last move of a record is left to the plain parser.

use crate::game::Record;
use crate::notation::{Form, Notation};
use crate::rules::{Grid, Path, Square};

/// Reads tidy moves from the start of `text` into an empty record. Returns the bytes read.
pub(super) fn read(notation: Notation, depth: usize, text: &[u8], record: &mut Record) -> usize {
    let grid = &Grid::new(record.variant, depth);
    if notation.check(grid).is_err() {
        return 0;
    }
    let moves = &mut record.moves;
    record.depth = grid.depth;
    match notation.spec.form {
        Form::Number(square) => read_each(text, moves, |text| {
            let (number, rest) = number(text)?;
            Some((square(number, grid)?, rest))
        }),
        Form::Lettered(square) => read_each(text, moves, |text| {
            let &[letter @ b'a'..=b'z', ref rest @ ..] = text else { return None };
            let (number, rest) = number(rest)?;
            Some((square((letter - b'a').into(), number, grid)?, rest))
        }),
        Form::Pair(square) => read_each(text, moves, |text| {
            let (first, rest) = number(text)?;
            let (second, rest) = number(rest)?;
            Some((square(first, second, grid)?, rest))
        }),
        Form::Steps(_) if notation == Notation::DIGITS => {
            record.depth = 2;
            read_each(text, moves, two_digits)
        }
        Form::Steps(_) => 0,
    }
}

/// `first` gives the square that a text starts with, and what follows its separator.
#[inline(always)]
fn read_each(
    text: &[u8],
    moves: &mut Vec<Square>,
    first: impl Fn(&[u8]) -> Option<(Square, &[u8])>,
) -> usize {
    let mut rest = text;
    while let Some((square, after)) = first(rest) {
        moves.push(square);
        rest = after;
    }
    text.len() - rest.len()
}

#[inline(always)]
fn two_digits(text: &[u8]) -> Option<(Square, &[u8])> {
    let &[board @ b'1'..=b'9', square @ b'1'..=b'9', b' ', ref rest @ ..] = text else {
        return None;
    };
    let [board, square] = [board, square].map(|digit| usize::from(digit - b'1'));
    Some((Path::ROOT.within(square).within(board).into(), rest))
}

/// A number of up to three digits, and what follows the separators after it.
#[inline(always)]
fn number(text: &[u8]) -> Option<(i64, &[u8])> {
    let value = |digit: u8| i64::from(digit - b'0');
    match text.first_chunk() {
        Some(&[units @ b'0'..=b'9', b' ' | b',', b'-'..=b'z', _]) => {
            return Some((value(units), &text[2..]));
        }
        Some(&[tens @ b'0'..=b'9', units @ b'0'..=b'9', b' ' | b',', b'-'..=b'z']) => {
            return Some((10 * value(tens) + value(units), &text[3..]));
        }
        _ => {}
    }
    // The rest takes no branch on the sign or the length.
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    let sign = u32::from(bytes as u8 == b'-');
    let digits = (bytes >> (8 * sign)) as u32 ^ 0x3030_3030;
    let others = (digits.wrapping_add(0x7676_7676) | digits) & 0x8080_8080;
    let len = Some(others.trailing_zeros() / 8).filter(|len| (1..=3).contains(len))?;
    let [_, hundreds, tens, units] = (digits << (32 - 8 * len)).to_le_bytes().map(i64::from);
    let number = (100 * hundreds + 10 * tens + units) * (1 - 2 * i64::from(sign));

    let after = &text[(sign + len) as usize..];
    let gap = after.iter().position(|&byte| !IS_SEPARATOR[usize::from(byte)])?;
    (gap > 0).then(|| (number, &after[gap..]))
}

/// By a byte, whether it is one that usually stands between numbers.
static IS_SEPARATOR: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b' ' | b',' | b'"' | b'[' | b']');
        byte += 1;
    }
    table
};
