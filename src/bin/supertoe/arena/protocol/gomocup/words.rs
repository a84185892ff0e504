//! What both ends agree on.

use supertoe::Notation;

pub const NOTATION: Notation = Notation::XY;

/// The value of `time_left` when a match has no limit.
pub const UNLIMITED: i32 = i32::MAX;
