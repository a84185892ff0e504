//! Tidy moves in the standard notation: names without blanks, with one separator throughout.

use fearless_simd::Level;

use super::{flat, nested};
use crate::game::Record;
use crate::rules::{MAX_DEPTH, NAMES, Path, Size, Square};

/// For each pair of bytes, in either letter case, 1 more than the step that it names, or else 0.
static STEPS: [u8; 1 << 16] = {
    let mut table = [0; 1 << 16];
    let mut spelling = 0;
    while spelling < 4 * NAMES.len() {
        let step = spelling / 4;
        let lower_case = [0x0000, 0x0020, 0x2000, 0x2020][spelling % 4];
        table[(u16::from_le_bytes(NAMES[step]) | lower_case) as usize] = step as u8 + 1;
        spelling += 1;
    }
    table
};

/// Reads tidy moves from the start of `text` into an empty record. Returns the bytes read.
#[inline(always)]
pub(super) fn read(level: Level, text: &[u8], record: &mut Record) -> usize {
    let name = match text {
        [_, _, b'.', _, _, ..] => {
            let mut len = "NW.CC".len();
            while text.get(len) == Some(&b'.') {
                len += ".CC".len();
            }
            len
        }
        [_, _, b'0'..=b'9', ..] => "h10".len(),
        _ => "h8".len(),
    };
    match *text.get(name..).unwrap_or_default() {
        [mark @ (b',' | b';'), b' ', ..] => read_all(level, text, name, [mark, b' '], record),
        [mark @ (b',' | b';'), ..] => read_all(level, text, name, [mark], record),
        // These stand between the strings of a JSON array.
        [b'"', b',', b'"', ..] => read_all(level, text, name, *br#"",""#, record),
        [b'"', b',', b' ', ..] => read_all(level, text, name, *br#"", ""#, record),
        _ => 0,
    }
}

/// Reads many moves at a time where it can, and then one at a time. `name` is the length of the
/// first move's name.
#[inline(never)]
fn read_all<const SEPARATOR: usize>(
    level: Level,
    text: &[u8],
    name: usize,
    separator: [u8; SEPARATOR],
    record: &mut Record,
) -> usize {
    let moves = &mut record.moves;
    let rest = if let Some(size) = record.variant.size() {
        let read = flat::read(level, text, separator, size, moves);
        if size.height < 10 {
            read_each(&text[read..], separator, moves, |text| short_coordinates(text, size))
        } else {
            read_each(&text[read..], separator, moves, |text| coordinates(text, size))
        }
    } else {
        record.depth = (name + 1) / 3;
        match record.depth {
            2 => {
                let read = nested::read(level, text, separator, moves);
                read_each(&text[read..], separator, moves, |text| path(text, 2))
            }
            3 => read_each(text, separator, moves, |text| path(text, 3)),
            depth @ ..=MAX_DEPTH => read_each(text, separator, moves, |text| path(text, depth)),
            _ => text,
        }
    };
    text.len() - rest.len()
}

/// Reads moves that each end in the `separator`, and a last one that ends the text. `first` gives
/// the square that a text starts with, and what follows. Returns the text that is left.
#[inline(always)]
fn read_each<'a, const SEPARATOR: usize>(
    mut text: &'a [u8],
    separator: [u8; SEPARATOR],
    moves: &mut Vec<Square>,
    first: impl Fn(&[u8]) -> Option<(Square, &[u8])>,
) -> &'a [u8] {
    while let Some((square, after)) = first(text) {
        text = match after.split_first_chunk() {
            Some((&next, rest)) if next == separator => rest,
            // A cell of a table ends in a quote, and a JSON array in a bracket too.
            _ if matches!(after, [] | [b'"'] | [b'"', b']']) => &[],
            _ => break,
        };
        moves.push(square);
    }
    text
}

#[inline(always)]
fn path(text: &[u8], depth: usize) -> Option<(Square, &[u8])> {
    let (name, rest) = text.split_at_checked(3 * depth - 1)?;
    let mut path = Path::ROOT;
    for level in 0..depth {
        if level > 0 && name[3 * level - 1] != b'.' {
            return None;
        }
        let letters = u16::from_le_bytes(*name[3 * level..].first_chunk()?);
        path = path.then(level, usize::from(STEPS[usize::from(letters)]).checked_sub(1)?);
    }
    Some((path.into(), rest))
}

#[inline(always)]
fn short_coordinates(text: &[u8], size: Size) -> Option<(Square, &[u8])> {
    let (&[letter, digit], rest) = text.split_first_chunk()?;
    Some((size.lettered(letter, digit.wrapping_sub(b'0'))?.into(), rest))
}

#[inline(always)]
fn coordinates(text: &[u8], size: Size) -> Option<(Square, &[u8])> {
    let (letter, number, rest) = match *text {
        [letter, tens @ b'1'..=b'2', units @ b'0'..=b'9', ref rest @ ..] => {
            (letter, 10 * (tens - b'0') + (units - b'0'), rest)
        }
        [letter, units @ b'1'..=b'9', ref rest @ ..] => (letter, units - b'0', rest),
        _ => return None,
    };
    Some((size.lettered(letter, number)?.into(), rest))
}
