//! The one list of checks.

mod answers;
mod input_output;
mod open;
mod rules;

use super::check::Check;

/// The checks in the order in which they are reported.
pub const LIST: &[Check] = &[
    answers::EXAMPLE,
    input_output::LAYOUT,
    input_output::EXIT,
    answers::LINES,
    answers::ORDER,
    answers::STRAY_MARKS,
    answers::COUNTS,
    rules::OCCUPIED,
    rules::BOARD_WON,
    rules::DRAWN_BOARD,
    input_output::WHITESPACE,
    input_output::MALFORMED,
    answers::RANDOM,
    answers::CASES,
    open::DEPTH_1,
    open::DEPTH_3,
    open::WON_ORDER,
    open::DOUBLE_LINE,
    open::NO_WINNER,
    open::LATE_MOVES,
    open::LETTER_CASE,
    input_output::ERROR_EXIT,
];
