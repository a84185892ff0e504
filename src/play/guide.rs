//! What a newcomer is offered first, and words that teach them a nested game.

use crate::caption;
use crate::game::Position;
use crate::notation::Notation;
use crate::rules::{Reason, Square};

/// The variants that are offered first, each with words that need no other. The first is the default.
pub const USUAL_BOARDS: [(&str, &str); 3] = [
    ("ultimate", "nine small boards; your square picks your opponent's next board"),
    ("3x3", "plain tic-tac-toe"),
    ("gomoku", "five in a line, on 15x15"),
];

/// The names of the computers that are offered first, from the weakest. The first is the default.
pub const LEVELS: [&str; 4] = ["easy", "medium", "hard", "strong"];

/// What someone who has never seen a nested game needs besides its rules.
#[must_use]
pub fn primer(position: &Position) -> &'static str {
    match (position.depth(), position.variant().sends()) {
        (1, _) => "",
        (_, false) => "A line in the outermost board wins the game.",
        (_, true) => {
            "A top left square sends your opponent to the top left board. If that board is closed, \
             they may pick any other. A line in the outermost board wins."
        }
    }
}

/// Names a `square`, and says where a move there would send the other player, or why it can't be played.
///
/// ```
/// use supertoe::{Notation, Variant, play::outlook};
///
/// let words = outlook(Notation::STANDARD, &Variant::ULTIMATE.into(), "CC.NE".parse()?);
/// assert_eq!(words, "CC.NE, which sends O to NE");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn outlook(notation: Notation, position: &Position, square: Square) -> String {
    let name = caption::name(notation, position, square);
    match (position.check(square), position.sent_to()) {
        (Err(Reason::WrongBoard), Some(board)) => format!("{name}, which is outside {board}"),
        (Err(reason), _) => format!("{name}, but {reason}"),
        (Ok(()), _) => match sending(position, square).map(|next| (next.turn(), next.sent_to())) {
            Some((other, Some(board))) => format!("{name}, which sends {other} to {board}"),
            Some((other, None)) => format!("{name}, which lets {other} pick any open board"),
            None => name,
        },
    }
}

/// The position after a move on `square`, if the move is legal, the game goes on, and moves pick the next
/// board.
#[must_use]
pub fn sending(position: &Position, square: Square) -> Option<Position> {
    let sends = position.variant().sends() && position.depth() > 1;
    let mut next = (sends && position.check(square).is_ok()).then(|| position.clone())?;
    next.play(square).ok()?;
    next.outcome().is_none().then_some(next)
}
