//! Renju, by its international rules and without an opening rule.

mod stones;
mod strip;

pub(crate) use stones::Stones;

use super::definition::Definition;

pub(super) const DEFINITION: Definition =
    Definition { overline_wins: [false, true], enclosed_wins: true, has_fouls: true };

pub(super) const DESCRIPTION: &str = "X wins with exactly 5 in a line, and O with 5 or more.\n\
    Unless it makes 5, X may not make two open threes, two fours, or 6 in a line.";
