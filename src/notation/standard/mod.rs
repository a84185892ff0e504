//! The standard notation: `NW.CC, NC.CC` on nested boards, and `h8, i9` or `5 1 9` on flat ones.

mod flat;
mod nested;
mod tidy;

use super::cursor::Cursor;
use super::fault::Fault;
use super::system::{Pace, System};
use crate::game::Record;
use crate::rules::{Grid, Square};

pub(super) struct Standard;

impl System for Standard {
    fn joint(&self) -> &'static str {
        ", "
    }

    fn write(&self, square: Square, _: &Grid, out: &mut Vec<u8>) {
        square.write_name(out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        _: &Grid,
        pace: Pace,
    ) -> Result<(), Fault> {
        read(cursor, record, pace)
    }
}

/// Reads the moves of `record`, whose variant is set.
#[inline]
pub(super) fn read(cursor: &mut Cursor<'_>, record: &mut Record, pace: Pace) -> Result<(), Fault> {
    match record.variant.size() {
        Some(size) => flat::read(cursor, size, record, pace),
        None => nested::read(cursor, record, pace),
    }
}
