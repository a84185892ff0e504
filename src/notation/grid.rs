//! A column's letter and a row, from `a1` at the bottom left, as UGI engines have them.

use super::numbers;
use super::specification::{Form, Specification};
use crate::rules::MAX_SIDE;

pub(super) const SPECIFICATION: Specification = Specification {
    separator: " ",
    form: Form::Lettered(|column, row, grid| grid.at(column, grid.height - row)),
    unsupported: |grid| {
        (grid.width > MAX_SIDE.into()).then_some("stops at 26 columns, and so at depth 2")
    },
    write: |square, grid, out| {
        let (x, y) = grid.place(square);
        out.push(b'a' + x.unsigned_abs() as u8);
        numbers::write(grid.height - y, out);
    },
};
