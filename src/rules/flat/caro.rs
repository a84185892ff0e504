//! Caro, as Gomocup plays it.

use super::definition::Definition;

pub(super) const DEFINITION: Definition = Definition { enclosed_wins: false, ..Definition::EXACT };

pub(super) const DESCRIPTION: &str =
    "Exactly 5 in a line win, unless the other player's marks stand at both ends.";
