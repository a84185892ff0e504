//! A number from 0: board by board, or in reading order on a flat board.

use super::cursor::Cursor;
use super::fault::Fault;
use super::geometry::Geometry;
use super::numbers;
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{Path, Square};

pub(super) struct Index;

impl System for Index {
    fn joint(&self) -> &'static str {
        " "
    }

    fn write(&self, square: Square, geometry: &Geometry, out: &mut Vec<u8>) {
        let (x, y) = geometry.place(square);
        let flat = y * geometry.width + x;
        numbers::write(
            geometry.size.map_or_else(|| square.path().number().cast_signed(), |_| flat),
            out,
        );
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        geometry: &Geometry,
        pace: Pace,
    ) -> Result<(), Fault> {
        let area = geometry.width * geometry.height;
        system::read_each(
            cursor,
            record,
            (geometry, pace),
            numbers::tidy,
            numbers::read,
            |number| {
                (0..area).contains(&number).then(|| match (geometry.size, geometry.depth) {
                    (Some(size), _) => size.point(number.unsigned_abs() as usize).into(),
                    // A constant depth has the loop unrolled.
                    (None, 2) => Path::numbered(number.unsigned_abs(), 2).into(),
                    (None, depth) => Path::numbered(number.unsigned_abs(), depth).into(),
                })
            },
        )
    }
}
