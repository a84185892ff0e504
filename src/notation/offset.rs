//! A column and a row from the centre, as Gomocup's lists of openings have them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::geometry::Geometry;
use super::numbers::{self, read_pair, tidy_pair};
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
        numbers::write_pair([x - geometry.width / 2, y - geometry.height / 2], b',', out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        geometry: &Geometry,
        pace: Pace,
    ) -> Result<(), Fault> {
        let (left, top) = (geometry.width / 2, geometry.height / 2);
        let square =
            |[x, y]: [i64; 2]| geometry.square(x.saturating_add(left), y.saturating_add(top));
        system::read_each(cursor, record, (geometry, pace), tidy_pair, read_pair, square)
    }
}
