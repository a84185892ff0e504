//! A column's letter and a row, from `a1` at the bottom left, as UGI engines have them.

use super::cursor::Cursor;
use super::fault::Fault;
use super::geometry::Geometry;
use super::numbers;
use super::system::{self, Pace, System};
use crate::game::Record;
use crate::rules::{MAX_SIDE, Square};

pub(super) struct Grid;

impl System for Grid {
    fn joint(&self) -> &'static str {
        " "
    }

    fn refusal(&self, geometry: &Geometry) -> Option<&'static str> {
        (geometry.width > MAX_SIDE.into()).then_some("stops at 26 columns, and so at depth 2")
    }

    fn write(&self, square: Square, geometry: &Geometry, out: &mut Vec<u8>) {
        let (x, y) = geometry.place(square);
        out.push(b'a' + x.unsigned_abs() as u8);
        numbers::write(geometry.height - y, out);
    }

    fn read(
        &self,
        cursor: &mut Cursor<'_>,
        record: &mut Record,
        geometry: &Geometry,
        pace: Pace,
    ) -> Result<(), Fault> {
        let read = |cursor: &mut Cursor<'_>| {
            cursor.skip_move_number();
            let start = *cursor;
            let letter = cursor.take(|byte| byte.is_ascii_alphabetic());
            letter.zip(cursor.take_number()).ok_or_else(|| system::not_a_move(start))
        };
        system::read_each(cursor, record, (geometry, pace), tidy, read, |(letter, row)| {
            geometry.square((letter.to_ascii_lowercase() - b'a').into(), geometry.height - row)
        })
    }
}

#[inline]
fn tidy(text: &[u8]) -> Option<((u8, i64), &[u8])> {
    let (&letter, rest) = text.split_first().filter(|(letter, _)| letter.is_ascii_lowercase())?;
    numbers::tidy(rest).map(|(row, rest)| ((letter, row), rest))
}
