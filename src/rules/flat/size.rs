//! The measures of a flat board, and the numbers of its squares.

use crate::rules::{Point, Square};

/// The measures of a flat board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The number of columns, 1 to 26.
    pub width: u8,
    /// The number of rows, 1 to 26.
    pub height: u8,
    /// How many marks in a line win.
    pub line: u8,
}

impl Size {
    /// The number of squares.
    #[must_use]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The number of `square`, from 1 in reading order, if it is on this board.
    ///
    /// ```
    /// let size = supertoe::Variant::flat(3, 3, 3)?.size().unwrap();
    ///
    /// assert_eq!(size.number("a1".parse()?), Some(7));
    /// assert_eq!(size.number("d1".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn number(self, square: Square) -> Option<usize> {
        (square.is_flat() && self.contains(square.point())).then(|| self.index(square.point()) + 1)
    }

    /// The point that is `index` squares from the top left, in reading order.
    pub(crate) const fn point(self, index: usize) -> Point {
        let width = self.width as usize;
        Point { column: (index % width) as u8, row: self.height - 1 - (index / width) as u8 }
    }

    /// The point with this letter and row number, if it is on the board. `letter` may be any byte.
    pub(crate) fn lettered(self, letter: u8, number: u8) -> Option<Point> {
        let column = (letter | 0x20).wrapping_sub(b'a');
        let point = Point { column, row: number.wrapping_sub(1) };
        self.contains(point).then_some(point)
    }

    /// The inverse of [`point`](Self::point).
    pub(crate) const fn index(self, Point { column, row }: Point) -> usize {
        (self.height - 1 - row) as usize * self.width as usize + column as usize
    }

    /// Every point, in reading order.
    pub(crate) fn points(self) -> impl DoubleEndedIterator<Item = Point> {
        (0..self.area()).map(move |index| self.point(index))
    }

    pub(crate) const fn contains(self, point: Point) -> bool {
        point.column < self.width && point.row < self.height
    }
}
