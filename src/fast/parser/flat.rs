//! Reads flat moves such as `h8` and `h10`, whose lengths differ, many at a time.
//!
//! One pass finds the separators and gathers the four bytes after each. Another turns those into
//! squares.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};
use fearless_simd_macros::simd;

use super::IS_LITTLE_ENDIAN;
use crate::rules::{STRIDE, Size, Square};

/// The bytes that are searched for separators at once, and those with what may be read beyond them.
const BLOCK: usize = 64;
const WINDOW: usize = BLOCK + 8;

/// About the most moves that one call reads, and the room that those need.
const MOST: usize = 160;
const ROOM: usize = MOST + BLOCK / 2;

/// Reads moves that each end in a `separator`, up to shortly before the end of `text`. Returns the
/// number of bytes read, which is 0 unless all that it looks at is tidy.
#[inline]
pub(crate) fn read<const SEPARATOR: usize>(
    level: Level,
    text: &[u8],
    separator: [u8; SEPARATOR],
    size: Size,
    moves: &mut Vec<Square>,
) -> usize {
    let mut len = 0;
    while text.len() - len >= WINDOW
        && IS_LITTLE_ENDIAN
        && let Some(read) =
            dispatch!(level, simd => read_with(simd, &text[len..], separator, size, moves))
    {
        len += read;
    }
    len
}

#[simd]
fn read_with<S: Simd, const SEPARATOR: usize>(
    simd: S,
    text: &[u8],
    separator: [u8; SEPARATOR],
    size: Size,
    moves: &mut Vec<Square>,
) -> Option<usize> {
    let mut words = [0; ROOM];
    let (count, len) = gather(simd, text, separator, &mut words)?;
    let long_names = decode(simd, &mut words, count, size)?;
    // No two moves overlap. So if their lengths add up, nothing lies between them.
    (count * (2 + SEPARATOR) + long_names == len).then(|| {
        moves.extend(words[..count].iter().map(|&cell| Square::from_cell(cell)));
        len
    })
}

/// Puts the first four bytes of each move into `words`. Returns how many moves are followed by a
/// separator, and where the last of those separators ends.
#[inline(always)]
fn gather<S: Simd, const SEPARATOR: usize>(
    simd: S,
    text: &[u8],
    separator: [u8; SEPARATOR],
    words: &mut [u32; ROOM],
) -> Option<(usize, usize)> {
    words[0] = u32::from_le_bytes(*text.first_chunk()?);
    let (last, mut next, mut count, mut len) = (text.len() - WINDOW, 0, 0, 0);
    while next < last + BLOCK && count < MOST {
        // The last block overlaps the one before it.
        let start = next.min(last);
        let window: &[u8; WINDOW] = text[start..].first_chunk()?;
        let mut separators = 0;
        for half in [0, 32] {
            let mut is_separator =
                u8x32::from_slice(simd, &window[half..][..32]).simd_eq(separator[0]);
            for (at, &byte) in separator.iter().enumerate().skip(1) {
                is_separator &= u8x32::from_slice(simd, &window[half + at..][..32]).simd_eq(byte);
            }
            separators |= is_separator.to_bitmask() << half;
        }
        len = start + separators.checked_ilog2()? as usize + SEPARATOR;
        separators &= u64::MAX << (next - start);
        let found = separators.count_ones() as usize;
        // Taking as many as can fit, and not as many as there are, spares a branch that can't be
        // predicted.
        for word in &mut words[count + 1..][..BLOCK.div_ceil(2 + SEPARATOR)] {
            let start = separators.trailing_zeros() as usize + SEPARATOR;
            *word = u32::from_le_bytes(*window[start..].first_chunk()?);
            separators &= separators.wrapping_sub(1);
        }
        if separators != 0 {
            return None;
        }
        (next, count) = (next + BLOCK, count + found);
    }
    Some((count, len))
}

/// Replaces the first `count` words with the cells that they name. Returns how many have two
/// digits.
#[inline(always)]
fn decode<S: Simd>(simd: S, words: &mut [u32; ROOM], count: usize, size: Size) -> Option<usize> {
    words[count..][..8].fill(u32::from_le_bytes(*b"a1, "));
    let splat = |value: u8| u32x8::splat(simd, value.into());
    let (mut long_names, mut columns, mut rows, mut digits) =
        (splat(0), splat(0), splat(0), splat(0));
    for words in words.as_chunks_mut::<8>().0.iter_mut().take(count.div_ceil(8)) {
        let word = u32x8::load_array(simd, *words);
        let column = ((word | 0x20) & 0xFF) - splat(b'a');
        let [first, second] = [(word >> 8) & 0xFF, (word >> 16) & 0xFF];
        let [first, second] = [first - splat(b'0'), second - splat(b'0')];
        let is_long = second.simd_le(9);
        let row = is_long.select(first * 10 + second, first) - 1;
        long_names += is_long.select(splat(1), splat(0));
        // What is too small has wrapped around, and is too large.
        (columns, rows, digits) = (columns.max(column), rows.max(row), digits.max(first));
        (row * STRIDE as u32 + column).store_array(words);
    }
    let is_tidy =
        columns.simd_lt(splat(size.width)) & rows.simd_lt(splat(size.height)) & digits.simd_le(9);
    is_tidy.all_true().then(|| long_names.reduce_sum() as usize)
}
