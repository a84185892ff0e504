//! A column, then a row, from 0 at the top left, as the Gomocup protocol has them.

use super::numbers::write_pair;
use super::specification::{Form, Specification};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: " ",
    form: Form::Pair(|x, y, grid| grid.at(x, y)),
    unsupported: |_| None,
    write: |square, grid, out| write_pair(grid.place(square).into(), b',', out),
};
