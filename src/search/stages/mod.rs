//! The order in which one move's search calls on its two halves, for each kind of board.

mod context;
pub(super) mod flat;
pub(super) mod nested;

pub(crate) use context::{Context, Finding};
