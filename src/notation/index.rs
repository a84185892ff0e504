//! A number from 0: board by board, or in reading order on a flat board.

use super::numbers;
use super::specification::{Form, Specification};
use crate::rules::{Grid, Path, Square};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: " ",
    form: Form::Number(square),
    unsupported: |_| None,
    write: |square, grid, out| {
        let (x, y) = grid.place(square);
        let nested = || square.path().number().cast_signed();
        numbers::write(grid.size.map_or_else(nested, |_| y * grid.width + x), out);
    },
};

fn square(number: i64, grid: &Grid) -> Option<Square> {
    let number = u64::try_from(number).ok()?;
    (number < (grid.width * grid.height).unsigned_abs()).then(|| match grid.size {
        Some(size) => size.point(number as usize).into(),
        None if grid.depth == 2 => {
            let number = number as u8;
            Path::ROOT.within((number % 9).into()).within((number / 9).into()).into()
        }
        None => Path::numbered(number, grid.depth).into(),
    })
}
