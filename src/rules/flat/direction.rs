//! The four ways that a line can run.

use super::Size;
use crate::rules::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    Row,
    Column,
    Rising,
    Falling,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// The points after `from` up to the edge of the board: rightwards or upwards if `sign` is 1,
    /// and the opposite way if it is -1.
    pub(crate) fn ray(self, size: Size, from: Point, sign: i8) -> impl Iterator<Item = Point> {
        let (right, up) = match self {
            Self::Row => (sign, 0),
            Self::Column => (0, sign),
            Self::Rising => (sign, sign),
            Self::Falling => (sign, -sign),
        };
        let next = move |point: &Point| {
            let column = point.column.wrapping_add_signed(right);
            let next = Point { column, row: point.row.wrapping_add_signed(up) };
            size.contains(next).then_some(next)
        };
        std::iter::successors(next(&from), next)
    }
}
