//! A column, then a row, from 0 at the top left, as the Gomocup protocol has them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::numbers::{self, read_pair, tidy_pair};
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{Grid, Square};

pub(super) struct Xy;

impl System for Xy {
    fn joint(&self) -> &'static str {
        " "
    }

    fn write(&self, square: Square, grid: &Grid, out: &mut Vec<u8>) {
        numbers::write_pair(grid.place(square).into(), b',', out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        grid: &Grid,
        pace: Pace,
    ) -> Result<(), Fault> {
        let square = |[x, y]: [i64; 2]| grid.at(x, y);
        system::read_each(cursor, record, (grid, pace), tidy_pair, read_pair, square)
    }
}
