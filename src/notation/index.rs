//! A number from 0: board by board, or in reading order on a flat board.

use super::cursor::Cursor;
use super::fault::Fault;
use super::geometry::Geometry;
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
        system::write_number(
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
        system::read_each(cursor, record, geometry, pace, |cursor| {
            let number = system::read_number(cursor)?;
            Ok((0..geometry.width * geometry.height).contains(&number).then(|| {
                match geometry.size {
                    Some(size) => size.point(number.unsigned_abs() as usize).into(),
                    None => Path::numbered(number.unsigned_abs(), geometry.depth).into(),
                }
            }))
        })
    }
}
