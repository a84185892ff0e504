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
    if grid.depth == 2 {
        let number = u8::try_from(number).ok().filter(|&number| number < 81)?;
        return Some(Path::ROOT.within((number % 9).into()).within((number / 9).into()).into());
    }
    (0..grid.width * grid.height).contains(&number).then(|| match grid.size {
        Some(size) => size.point(number.unsigned_abs() as usize).into(),
        None => Path::numbered(number.unsigned_abs(), grid.depth).into(),
    })
}
