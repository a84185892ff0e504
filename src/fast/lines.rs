//! Finds where lines end.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use fearless_simd_macros::simd;

use crate::rules::bits;

/// Calls `visit` with the offset of each CR and LF in `text` for as long as it returns `true`, but
/// for those in the last bytes that do not fill a block.
#[inline]
pub(crate) fn visit_endings(level: Level, text: &[u8], visit: impl FnMut(usize) -> bool) {
    dispatch!(level, simd => visit_with(simd, text, visit));
}

#[simd]
fn visit_with<S: Simd>(simd: S, text: &[u8], mut visit: impl FnMut(usize) -> bool) {
    for (index, block) in text.as_chunks::<64>().0.iter().enumerate() {
        let [low, high] =
            [u8x32::from_slice(simd, &block[..32]), u8x32::from_slice(simd, &block[32..])];
        // Most blocks have no control character at all.
        if low.min(high).simd_le(b'\r').all_false() {
            continue;
        }
        let low = (low.simd_eq(b'\n') | low.simd_eq(b'\r')).to_bitmask();
        let high = (high.simd_eq(b'\n') | high.simd_eq(b'\r')).to_bitmask();
        for offset in bits::members(low | high << 32) {
            if !visit(64 * index + offset) {
                return;
            }
        }
    }
}
