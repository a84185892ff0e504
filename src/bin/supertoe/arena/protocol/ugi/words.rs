//! What both ends agree on.

use supertoe::{Notation, Position, Square};

pub const NOTATION: Notation = Notation::GRID;

/// The games that [`can_name`] takes.
pub const GAMES: &str = "boards of up to 26 columns, so to depth 2";

/// Whether the notation has a name for each square of the game.
pub fn can_name(position: &Position) -> bool {
    position.depth() <= 2
}

pub fn list(position: &Position, moves: &[Square]) -> String {
    NOTATION.format(position.variant(), moves).unwrap_or_default()
}
