//! Any board as one grid of columns and rows.

use super::{Path, Point, Size, Square, Variant};

/// The squares of the usual nested board, by row and column.
static DEPTH_2: [[Path; 9]; 9] = {
    let (mut table, mut index) = ([[Path::ROOT; 9]; 9], 0);
    while index < 81 {
        let (row, column) = (index / 9, index % 9);
        let (board, square) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        table[row][column] = Path::ROOT.within(square).within(board);
        index += 1;
    }
    table
};

/// A board's innermost squares in columns and rows, counted from 0 at the top left. A nested board
/// of depth D has 3^D of each.
///
/// ```
/// let record: supertoe::Record = "CC.NE".parse()?;
/// let grid = record.grid();
///
/// assert_eq!((grid.width(), grid.height()), (9, 9));
/// assert_eq!(grid.column_and_row(record.moves()[0]), Some((5, 3)));
/// assert_eq!(grid.square(5, 3), Some(record.moves()[0]));
/// # Ok::<(), supertoe::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The size of a flat board, or `None` for a nested one.
    pub(crate) size: Option<Size>,
    pub(crate) depth: usize,
    pub(crate) width: i64,
    pub(crate) height: i64,
}

impl Grid {
    /// The grid of `variant`, with `depth` levels if it is nested.
    pub(crate) fn new(variant: Variant, depth: usize) -> Self {
        let size = variant.size();
        let (depth, span) = (size.map_or(depth, |_| 1), 3_i64.pow(depth as u32));
        let (width, height) =
            size.map_or((span, span), |size| (size.width.into(), size.height.into()));
        Self { size, depth, width, height }
    }

    /// The grid that `square` is an innermost square of.
    pub(crate) fn around(variant: Variant, square: Square) -> Self {
        Self::new(variant, square.steps().count())
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.width.unsigned_abs() as u32
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.height.unsigned_abs() as u32
    }

    /// The square in `column` and `row`, if that is on the board.
    #[must_use]
    pub fn square(&self, column: u32, row: u32) -> Option<Square> {
        self.at(column.into(), row.into())
    }

    /// The column and row of `square`, if it is an innermost square of the board.
    #[must_use]
    pub fn column_and_row(&self, square: Square) -> Option<(u32, u32)> {
        let (x, y) = self.place(square);
        (self.at(x, y) == Some(square)).then(|| (x.unsigned_abs() as u32, y.unsigned_abs() as u32))
    }

    /// As [`square`](Self::square), for numbers as they were parsed, which may be negative.
    #[inline]
    pub(crate) fn at(&self, x: i64, y: i64) -> Option<Square> {
        if self.depth == 2 {
            let row = DEPTH_2.get(usize::try_from(y).ok()?)?;
            return row.get(usize::try_from(x).ok()?).map(|&path| path.into());
        }
        let (mut column, mut row) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
        if x >= self.width || y >= self.height {
            return None;
        }
        if let Some(size) = self.size {
            return Some(Point { column: column as u8, row: size.height - 1 - row as u8 }.into());
        }
        let mut path = Path::ROOT;
        for _ in 0..self.depth {
            path = path.within((row % 3 * 3 + column % 3) as usize);
            (column, row) = (column / 3, row / 3);
        }
        Some(path.into())
    }

    /// The column and row of a square that is known to be on the board.
    pub(crate) fn place(&self, square: Square) -> (i64, i64) {
        let zoom = |(x, y), step| (3 * x + step % 3, 3 * y + step / 3);
        match square.coordinates() {
            Some((column, row)) => (column.into(), self.height - 1 - i64::from(row)),
            None => square.steps().map(i64::from).fold((0, 0), zoom),
        }
    }
}
