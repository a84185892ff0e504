//! A row, then a column, from 0 at the top left, as the Ultimate arena of `CodinGame` has them.

use super::numbers::write_pair;
use super::specification::{Form, Specification};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: ", ",
    form: Form::Pair(|y, x, grid| grid.at(x, y)),
    unsupported: |_| None,
    write: |square, grid, out| {
        let (x, y) = grid.place(square);
        write_pair([y, x], b' ', out);
    },
};
