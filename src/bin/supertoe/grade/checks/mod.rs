//! The one list of checks.

mod answers;
mod errors;
mod games;
mod input_output;
mod lines;
mod open;
mod rules;

use super::check::Check;

pub use games::{CASES, EXAMPLE, RANDOM};
pub use lines::LINES;

/// The checks in the order in which they are reported.
pub const LIST: &[Check] = &[
    games::EXAMPLE,
    input_output::LAYOUT,
    input_output::EXIT,
    lines::LINES,
    answers::ORDER,
    answers::STRAY_MARKS,
    answers::COUNTS,
    rules::OCCUPIED,
    rules::BOARD_WON,
    rules::DRAWN_BOARD,
    input_output::WHITESPACE,
    errors::MALFORMED,
    games::RANDOM,
    games::CASES,
    open::DEPTH_1,
    open::DEPTH_3,
    open::WON_ORDER,
    open::DOUBLE_LINE,
    open::NO_WINNER,
    open::LATE_MOVES,
    open::LETTER_CASE,
    errors::ERROR_EXIT,
];
