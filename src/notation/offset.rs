//! A column and a row from the centre, as Gomocup's lists of openings have them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::geometry::Geometry;
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::Square;

pub(super) struct Offset;

impl System for Offset {
    fn joint(&self) -> &'static str {
        ", "
    }

    fn write(&self, square: Square, geometry: &Geometry, out: &mut Vec<u8>) {
        let (x, y) = geometry.place(square);
        system::write_pair([x - geometry.width / 2, y - geometry.height / 2], b',', out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        geometry: &Geometry,
        pace: Pace,
    ) -> Result<(), Fault> {
        system::read_each(cursor, record, geometry, pace, |cursor| {
            let [x, y] = system::read_pair(cursor)?;
            Ok(geometry.square(
                x.saturating_add(geometry.width / 2),
                y.saturating_add(geometry.height / 2),
            ))
        })
    }
}
