//! Reads moves of depth 2, such as `NW.CC`, four at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x16, u8x32, u32x8, u64x4};
use fearless_simd_macros::simd;

use super::IS_LITTLE_ENDIAN;
use crate::rules::{NAMES, Path, Square};

/// The bytes of a name.
const NAME: usize = "NW.CC".len();

/// The most moves that one call reads. It makes room for them before it knows that they are tidy.
const MOST: usize = 256;

/// Reads moves that each end in a `separator`. Returns the number of bytes read, which is 0 unless all
/// that it looks at is tidy.
#[inline(always)]
pub(crate) fn read<const SEPARATOR: usize>(
    level: Level,
    text: &[u8],
    separator: [u8; SEPARATOR],
    moves: &mut Vec<Square>,
) -> usize {
    let count = (text.len() / (SEPARATOR + NAME)).min(MOST);
    if count < 4 || SEPARATOR + NAME > 8 || !IS_LITTLE_ENDIAN {
        return 0;
    }
    let (text, start) = (&text[..count * (SEPARATOR + NAME)], moves.len());
    moves.resize(start + count, Path::ROOT.into());
    if dispatch!(level, simd => decode_all(simd, text, separator, &mut moves[start..])) {
        return text.len();
    }
    moves.truncate(start);
    0
}

/// Decodes at least four moves, and tells whether all are tidy.
#[simd]
fn decode_all<S: Simd, const SEPARATOR: usize>(
    simd: S,
    text: &[u8],
    separator: [u8; SEPARATOR],
    squares: &mut [Square],
) -> bool {
    let len = 4 * (SEPARATOR + NAME);
    // The last four may overlap those before them.
    let Some(last) = squares.last_chunk_mut() else { return false };
    let mut is_tidy = decode(simd, &text[text.len() - len..], separator, last);
    for (text, squares) in text.chunks_exact(len).zip(squares.as_chunks_mut().0) {
        is_tidy &= decode(simd, text, separator, squares);
    }
    is_tidy.all_true()
}

/// Decodes four moves, and tells which of their bytes are tidy. Each move gets a lane of eight
/// bytes: its four letters, then its dot and its separator.
#[inline(always)]
fn decode<S: Simd, const SEPARATOR: usize>(
    simd: S,
    text: &[u8],
    separator: [u8; SEPARATOR],
    squares: &mut [Square; 4],
) -> mask8x32<S> {
    let low = u8x16::from_slice(simd, &text[..16]);
    let high = u8x16::from_slice(simd, &text[4 * (SEPARATOR + NAME) - 16..][..16]);
    let spread = u8x32::load_array(simd, const { spread(SEPARATOR) });
    let lower_case = lanes(simd, [0x20, 0x20, 0x20, 0x20, 0, 0, 0, 0]);
    let bytes = low.combine(high).swizzle_dyn_within_blocks(spread) | lower_case;

    // The names on the diagonal have the first, the middle and the last letter of rows and columns.
    let is_first = bytes.simd_eq(lanes(simd, doubled(0, separator)));
    let is_middle = bytes.simd_eq(lanes(simd, doubled(4, separator)));
    let is_last = bytes.simd_eq(lanes(simd, doubled(8, separator)));

    // What the middle letter adds to a path, whose steps have four bits each. The last adds twice
    // that.
    let (weights, nothing) = (lanes(simd, [3, 1, 3 << 4, 1 << 4, 0, 0, 0, 0]), lanes(simd, [0; 8]));
    let parts = is_middle.select(weights, nothing) | is_last.select(weights + weights, nothing);
    // Multiplying adds four bytes up in the highest.
    let sums = (parts.bitcast::<u32x8<S>>() * 0x0101_0101) >> 24;
    let paths = sums.bitcast::<u64x4<S>>() + Path::ROOT.within(0).within(0).to_bits();
    *squares = paths.to_array().map(|bits| Path::from_bits(bits).into());
    is_first | is_middle | is_last
}

/// The same `bytes` in each lane.
#[inline(always)]
fn lanes<S: Simd>(simd: S, bytes: [u8; 8]) -> u8x32<S> {
    u64x4::splat(simd, u64::from_le_bytes(bytes)).bitcast()
}

/// The lane of the move that takes the same `step` twice, in lower case.
#[inline(always)]
fn doubled<const SEPARATOR: usize>(step: usize, separator: [u8; SEPARATOR]) -> [u8; 8] {
    let (row, column) = (NAMES[step][0] | 0x20, NAMES[step][1] | 0x20);
    [
        row,
        column,
        row,
        column,
        b'.',
        separator[0],
        separator[1 % SEPARATOR],
        separator[2 % SEPARATOR],
    ]
}

/// Where each byte of four lanes comes from: the first two from the first 16 bytes of four moves,
/// and the others from their last 16.
const fn spread(separator: usize) -> [u8; 32] {
    let (stride, mut places, mut index) = (separator + NAME, [0; 32], 0);
    while index < places.len() {
        let (lane, byte) = (index / 8, index % 8);
        let start =
            if lane < 2 { lane * stride } else { 16_usize.saturating_sub((4 - lane) * stride) };
        let offset =
            if byte < NAME { [0, 1, 3, 4, 2][byte] } else { NAME + (byte - NAME) % separator };
        places[index] = (start + offset) as u8;
        index += 1;
    }
    places
}
