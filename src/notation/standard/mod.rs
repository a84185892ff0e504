//! The standard notation: `NW.CC, NC.CC` on nested boards, and `h8, i9` or `5 1 9` on flat ones.

mod flat;
mod nested;

use super::specification::{Form, Specification};

pub(super) const SPECIFICATION: Specification = Specification {
    separator: ", ",
    form: Form::Steps(|cursor, record, limit| match record.variant.size() {
        Some(size) => flat::read(cursor, size, record, limit),
        None => nested::read(cursor, record, limit),
    }),
    unsupported: |_| None,
    write: |square, _, out| square.write_name(out),
};
