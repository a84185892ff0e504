//! Reads flat moves such as `h8` and `h10`, whose lengths differ, many at a time.
//!
//! One pass finds the joints and gathers the four bytes after each. Another turns those into
//! squares.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};
use fearless_simd_macros::simd;

use super::IS_LITTLE_ENDIAN;
use crate::rules::{Point, STRIDE, Size, Square};

/// The bytes that are searched for joints at once, and those with what may be read beyond them.
const BLOCK: usize = 64;
const WINDOW: usize = BLOCK + 8;

/// About the most moves that one call reads, and the room that those need.
const MOST: usize = 160;
const ROOM: usize = MOST + BLOCK / 2;

/// Reads moves that each end in a `joint`, up to shortly before the end of `text`. Returns the
/// number of bytes read, which is 0 unless all that it looks at is tidy.
#[inline]
pub(crate) fn read<const JOINT: usize>(
    level: Level,
    text: &[u8],
    joint: [u8; JOINT],
    size: Size,
    moves: &mut Vec<Square>,
) -> usize {
    let mut len = 0;
    while text.len() - len >= WINDOW
        && IS_LITTLE_ENDIAN
        && let Some(read) =
            dispatch!(level, simd => read_with(simd, &text[len..], joint, size, moves))
    {
        len += read;
    }
    len
}

/// As [`read`], on a board whose rows all have one digit. Its games are too short for vectors to
/// pay.
#[inline(always)]
pub(crate) fn read_short<const JOINT: usize>(
    text: &[u8],
    joint: [u8; JOINT],
    size: Size,
    moves: &mut Vec<Square>,
) -> usize {
    const BATCH: usize = 8;
    if JOINT > 2 {
        return 0;
    }
    // A move and its joint are one word, whose bytes must lie between these two.
    let least = u32::from_le_bytes([b'a', b'1', joint[0], joint[JOINT - 1]]);
    let range = u32::from_le_bytes([size.width - 1, size.height - 1, 0, 0]);
    let top_bits = 0x8080_8080 >> (8 * (2 - JOINT.min(2)));
    let mut rest = text;
    loop {
        let (start, mut count) = (moves.len(), 0);
        moves.extend_from_slice(&[Square::from_cell(0); BATCH]);
        for square in &mut moves[start..][..BATCH] {
            let Some(&bytes) = rest.first_chunk() else { break };
            // A byte that is out of its range sets its top bit in one of the two differences.
            let offsets = (u32::from_le_bytes(bytes) | 0x20).wrapping_sub(least);
            if (offsets | range.wrapping_sub(offsets)) & top_bits != 0 {
                break;
            }
            let [column, row, ..] = offsets.to_le_bytes();
            (*square, rest, count) = (Point { column, row }.into(), &rest[2 + JOINT..], count + 1);
        }
        moves.truncate(start + count);
        if count < BATCH || rest.len() < 4 {
            return text.len() - rest.len();
        }
    }
}

#[simd]
fn read_with<S: Simd, const JOINT: usize>(
    simd: S,
    text: &[u8],
    joint: [u8; JOINT],
    size: Size,
    moves: &mut Vec<Square>,
) -> Option<usize> {
    let mut words = [0; ROOM];
    let (count, len) = gather(simd, text, joint, &mut words)?;
    let long_names = decode(simd, &mut words, count, size)?;
    // No two moves overlap. So if their lengths add up, nothing lies between them.
    (count * (2 + JOINT) + long_names == len).then(|| {
        moves.extend(words[..count].iter().map(|&cell| Square::from_cell(cell)));
        len
    })
}

/// Puts the first four bytes of each move into `words`. Returns how many moves are followed by a
/// joint, and where the last of those joints ends.
#[inline(always)]
fn gather<S: Simd, const JOINT: usize>(
    simd: S,
    text: &[u8],
    joint: [u8; JOINT],
    words: &mut [u32; ROOM],
) -> Option<(usize, usize)> {
    words[0] = u32::from_le_bytes(*text.first_chunk()?);
    let (last, mut next, mut count, mut len) = (text.len() - WINDOW, 0, 0, 0);
    while next < last + BLOCK && count < MOST {
        // The last block overlaps the one before it.
        let start = next.min(last);
        let window: &[u8; WINDOW] = text[start..].first_chunk()?;
        let mut joints = 0;
        for half in [0, 32] {
            let mut is_joint = u8x32::from_slice(simd, &window[half..][..32]).simd_eq(joint[0]);
            for (at, &byte) in joint.iter().enumerate().skip(1) {
                is_joint &= u8x32::from_slice(simd, &window[half + at..][..32]).simd_eq(byte);
            }
            joints |= is_joint.to_bitmask() << half;
        }
        len = start + joints.checked_ilog2()? as usize + JOINT;
        joints &= u64::MAX << (next - start);
        let found = joints.count_ones() as usize;
        // Taking as many as can fit, and not as many as there are, spares a branch that can't be
        // predicted.
        for word in &mut words[count + 1..][..BLOCK.div_ceil(2 + JOINT)] {
            let start = joints.trailing_zeros() as usize + JOINT;
            *word = u32::from_le_bytes(*window[start..].first_chunk()?);
            joints &= joints.wrapping_sub(1);
        }
        if joints != 0 {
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
