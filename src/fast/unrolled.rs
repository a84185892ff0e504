//! A loop over moves that spends little on looping.

use crate::rules::Square;

/// Calls `visit` with each of the `moves` and its index. It takes them eight at a time, so that the compiler
/// also knows whose turn it is.
#[inline(always)]
pub(super) fn each_move(moves: &[Square], mut visit: impl FnMut(usize, Square)) {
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
