//! A column and a row from the centre, as Gomocup's lists of openings have them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::numbers::{self, read_pair, tidy_pair};
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{Grid, Square};

pub(super) struct Offset;

impl System for Offset {
    fn joint(&self) -> &'static str {
        ", "
    }

    fn write(&self, square: Square, grid: &Grid, out: &mut Vec<u8>) {
        let (x, y) = grid.place(square);
        numbers::write_pair([x - grid.width / 2, y - grid.height / 2], b',', out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        grid: &Grid,
        pace: Pace,
    ) -> Result<(), Fault> {
        let (left, top) = (grid.width / 2, grid.height / 2);
        let square = |[x, y]: [i64; 2]| grid.at(x.saturating_add(left), y.saturating_add(top));
        system::read_each(cursor, record, (grid, pace), tidy_pair, read_pair, square)
    }
}
