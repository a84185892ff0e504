//! A column and a row from the centre, as Gomocup's lists of openings have them.

use super::numbers::write_pair;
use super::specification::{Form, Specification};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: ", ",
    form: Form::Pair(|x, y, grid| {
        grid.at(x.saturating_add(grid.width / 2), y.saturating_add(grid.height / 2))
    }),
    unsupported: |_| None,
    write: |square, grid, out| {
        let (x, y) = grid.place(square);
        write_pair([x - grid.width / 2, y - grid.height / 2], b',', out);
    },
};
