//! Sentences about moves and positions.

use std::iter;

use supertoe::{Outcome, Position, Reason, Square};

/// Flat boards with at most this many squares show their numbers.
const MAX_NUMBERED: usize = 16;

/// A square's number, on a board that shows them.
pub(super) fn number(position: &Position, square: Square) -> Option<usize> {
    let size = position.variant().size().filter(|size| size.area() <= MAX_NUMBERED)?;
    let (column, row) = square.coordinates()?;
    Some(usize::from((size.height - 1 - row) * size.width + column) + 1)
}

/// A square's name, or both its names on a board that shows numbers: `1 (a4)`.
pub fn name(position: &Position, square: Square) -> String {
    number(position, square)
        .map_or_else(|| square.to_string(), |number| format!("{number} ({square})"))
}

/// How the game stands.
pub fn standing(position: &Position) -> String {
    match (position.outcome(), position.sent_to()) {
        (Some(Outcome::Won(player)), _) => format!("{player} has won."),
        (Some(Outcome::Drawn), _) => "The game is drawn.".into(),
        (None, Some(board)) => format!("{} to move, in {board}.", position.turn()),
        (None, None) => format!("{} to move.", position.turn()),
    }
}

/// Plays a move, and says who played where and what that decided.
pub fn play(position: &mut Position, square: Square) -> Result<String, Reason> {
    let steps: Vec<_> = square.steps().collect();
    // The boards around the move from the innermost out, and `None` for the game.
    let boards =
        (1..steps.len()).rev().map(|len| Square::nested(&steps[..len])).chain(iter::once(None));
    let outcome = |position: &Position, board: Option<Square>| match board {
        Some(board) => position.outcome_at(board),
        None => position.outcome(),
    };
    let open: Vec<_> = boards.filter(|&board| outcome(position, board).is_none()).collect();
    let player = position.turn();
    position.play(square)?;

    let mut clauses = vec![format!("{player} plays {}", name(position, square))];
    for (verb, decided) in [("wins", Outcome::Won(player)), ("draws", Outcome::Drawn)] {
        let boards = open.iter().filter(|&&board| outcome(position, board) == Some(decided));
        let names: Vec<_> =
            boards.map(|board| board.map_or("the game".into(), |b| b.to_string())).collect();
        if !names.is_empty() {
            clauses.push(format!("{verb} {}", names.join(" and ")));
        }
    }
    Ok(format!("Move {}: {}.", position.record().moves().len(), clauses.join(", and ")))
}
