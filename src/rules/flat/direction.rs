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

    /// How far right, and how far up, the next point is.
    pub(super) const fn step(self) -> [i8; 2] {
        match self {
            Self::Row => [1, 0],
            Self::Column => [0, 1],
            Self::Rising => [1, 1],
            Self::Falling => [1, -1],
        }
    }

    /// How many points of the board lie before `point`, and how many after it.
    pub(super) fn room(self, size: Size, Point { column, row }: Point) -> [u8; 2] {
        let [left, right, below, above] =
            [column, size.width - 1 - column, row, size.height - 1 - row];
        match self {
            Self::Row => [left, right],
            Self::Column => [below, above],
            Self::Rising => [left.min(below), right.min(above)],
            Self::Falling => [left.min(above), right.min(below)],
        }
    }

    /// The points after `from` up to the edge of the board: rightwards or upwards if `sign` is 1,
    /// and the opposite way if it is -1.
    pub(crate) fn ray(self, size: Size, from: Point, sign: i8) -> impl Iterator<Item = Point> {
        let [right, up] = self.step().map(|step| sign * step);
        let next = move |point: &Point| {
            let column = point.column.wrapping_add_signed(right);
            let next = Point { column, row: point.row.wrapping_add_signed(up) };
            size.contains(next).then_some(next)
        };
        std::iter::successors(next(&from), next)
    }
}
