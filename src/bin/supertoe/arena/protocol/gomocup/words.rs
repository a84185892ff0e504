//! What both ends agree on.

use supertoe::{Notation, Variant};

pub const NOTATION: Notation = Notation::XY;

/// The value of `time_left` when a match has no limit.
pub const UNLIMITED: i32 = i32::MAX;

/// The value of `INFO rule`: a bit mask, in which 1 is for exactly five.
pub fn rule(variant: Variant) -> u64 {
    (variant == variant.exact()).into()
}
