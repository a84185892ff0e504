//! A number from 0: board by board, or in reading order on a flat board.

use super::cursor::Cursor;
use super::fault::Fault;
use super::numbers;
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{Grid, Path, Square};

pub(super) struct Index;

impl System for Index {
    fn joint(&self) -> &'static str {
        " "
    }

    fn write(&self, square: Square, grid: &Grid, out: &mut Vec<u8>) {
        let (x, y) = grid.place(square);
        let flat = y * grid.width + x;
        numbers::write(
            grid.size.map_or_else(|| square.path().number().cast_signed(), |_| flat),
            out,
        );
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        grid: &Grid,
        pace: Pace,
    ) -> Result<(), Fault> {
        let area = grid.width * grid.height;
        system::read_each(cursor, record, (grid, pace), numbers::tidy, numbers::read, |number| {
            (0..area).contains(&number).then(|| match (grid.size, grid.depth) {
                (Some(size), _) => size.point(number.unsigned_abs() as usize).into(),
                // A constant depth has the loop unrolled.
                (None, 2) => Path::numbered(number.unsigned_abs(), 2).into(),
                (None, depth) => Path::numbered(number.unsigned_abs(), depth).into(),
            })
        })
    }
}
