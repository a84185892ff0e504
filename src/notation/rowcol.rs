//! A row, then a column, from 0 at the top left, as the Ultimate arena of `CodinGame` has them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::numbers::{self, read_pair, tidy_pair};
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{Grid, Square};

pub(super) struct RowCol;

impl System for RowCol {
    fn joint(&self) -> &'static str {
        ", "
    }

    fn write(&self, square: Square, grid: &Grid, out: &mut Vec<u8>) {
        let (x, y) = grid.place(square);
        numbers::write_pair([y, x], b' ', out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        grid: &Grid,
        pace: Pace,
    ) -> Result<(), Fault> {
        let square = |[y, x]: [i64; 2]| grid.at(x, y);
        system::read_each(cursor, record, (grid, pace), tidy_pair, read_pair, square)
    }
}
