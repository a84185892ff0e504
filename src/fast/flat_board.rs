//! Makes the marks of a whole game on a flat board, and finds the rows in which its lines start.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u64x4};
use fearless_simd_macros::simd;

use crate::rules::{STRIDE, Size, Square};

/// The marks of each row: X's in the low half and O's in the high. Empty rows follow the board.
type Rows = [u64; 2 * STRIDE];

/// Marks `moves` from X's first on, in `rows` that are empty, and gives each cell its move's index
/// as its stamp. If a square comes twice, it returns `false`, and the rows stay empty.
#[inline]
pub(crate) fn mark_all(
    level: Level,
    moves: &[Square],
    size: Size,
    (rows, stamps): (&mut Rows, &mut [u32; STRIDE * STRIDE]),
) -> bool {
    dispatch!(level, simd => mark_all_with(simd, moves, size, rows, stamps))
}

#[simd]
fn mark_all_with<S: Simd>(
    simd: S,
    moves: &[Square],
    size: Size,
    rows: &mut Rows,
    stamps: &mut [u32; STRIDE * STRIDE],
) -> bool {
    // 1 for X, and 2 for O.
    let mut owners = [0_u8; STRIDE * STRIDE];
    each_move(moves, |index, square| {
        (owners[square.cell()], stamps[square.cell()]) = (1 + index as u8 % 2, index as u32);
    });
    let (rows, mut count) = (&mut rows[..usize::from(size.height) % STRIDE], 0);
    for (row, owners) in rows.iter_mut().zip(owners.as_chunks().0) {
        let owners = u8x32::load_array_ref(simd, owners);
        *row = owners.simd_eq(1).to_bitmask() | owners.simd_eq(2).to_bitmask() << STRIDE;
        count += row.count_ones() as usize;
    }
    if count != moves.len() {
        rows.fill(0);
    }
    count == moves.len()
}

/// Calls `visit` with each of the `moves` and its index. It takes them eight at a time, so that the
/// compiler also knows whose turn it is.
#[inline(always)]
fn each_move(moves: &[Square], mut visit: impl FnMut(usize, Square)) {
    let (chunks, rest) = moves.as_chunks::<8>();
    let mut first = 0;
    for chunk in chunks {
        for (offset, &square) in chunk.iter().enumerate() {
            visit(first | offset, square);
        }
        first += 8;
    }
    for (offset, &square) in rest.iter().enumerate() {
        visit(first + offset, square);
    }
}

/// The set of the `rows` in which enough marks in a line start, along the row or upwards.
#[inline]
pub(crate) fn starting_rows(level: Level, rows: &Rows, size: Size) -> u64 {
    dispatch!(level, simd => starting_rows_with(simd, rows, size))
}

#[simd]
fn starting_rows_with<S: Simd>(simd: S, rows: &Rows, size: Size) -> u64 {
    let (line, mut found) = (usize::from(size.line) % STRIDE, 0);
    for first in (0..usize::from(size.height) % STRIDE).step_by(4) {
        let own = u64x4::from_slice(simd, &rows[first..][..4]);
        let [mut along, mut up, mut left, mut right] = [own; 4];
        // These hold the marks at which a line that has started in the row has arrived.
        for above in rows[first + 1..][..line + 2].windows(4) {
            let above = u64x4::from_slice(simd, above);
            (along, up) = (along << 1 & own, up & above);
            (left, right) = (left >> 1 & above, right << 1 & above);
        }
        found |= (along | up | left | right).simd_ne(0).to_bitmask() << first;
    }
    found
}
