//! Any board as one grid of columns and rows, counted from 0 at the top left.

use crate::rules::{Path, Point, Size, Square, Variant};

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

/// A nested board of depth D counts as a grid of 3^D by 3^D squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// That of a flat board.
    pub(crate) size: Option<Size>,
    pub(crate) depth: usize,
    pub(crate) width: i64,
    pub(crate) height: i64,
}

impl Geometry {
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

    /// The square in column `x` and row `y`, if that is on the board.
    #[inline]
    pub(crate) fn square(&self, x: i64, y: i64) -> Option<Square> {
        let (mut column, mut row) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
        if x >= self.width || y >= self.height {
            return None;
        }
        if let Some(size) = self.size {
            return Some(Point { column: column as u8, row: size.height - 1 - row as u8 }.into());
        }
        if self.depth == 2 {
            return Some(DEPTH_2[row as usize][column as usize].into());
        }
        let mut path = Path::ROOT;
        for _ in 0..self.depth {
            path = path.within((row % 3 * 3 + column % 3) as usize);
            (column, row) = (column / 3, row / 3);
        }
        Some(path.into())
    }

    /// The inverse of [`square`](Self::square).
    pub(crate) fn place(&self, square: Square) -> (i64, i64) {
        match square.coordinates() {
            Some((column, row)) => (column.into(), self.height - 1 - i64::from(row)),
            None => square
                .steps()
                .map(i64::from)
                .fold((0, 0), |(x, y), step| (3 * x + step % 3, 3 * y + step / 3)),
        }
    }
}
