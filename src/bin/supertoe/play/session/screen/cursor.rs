//! Where the cursor goes, and which part of a deep game is shown around it.

use supertoe::picture::Picture;
use supertoe::{Position, Square};

/// The step to a nested board's centre.
const CENTRE: u8 = 4;

/// The square in the middle of the game.
pub fn middle(position: &Position) -> Square {
    let grid = position.record().grid();
    grid.square(grid.width() / 2, grid.height() / 2).expect("every board has a middle")
}

/// The square so many steps to the right of and below `from`, or else the last before the edge.
pub fn moved(position: &Position, from: Square, (right, down): (i32, i32)) -> Square {
    let grid = position.record().grid();
    let step = |at: u32, by, count: u32| at.saturating_add_signed(by).min(count - 1);
    let to = |(x, y)| grid.square(step(x, right, grid.width()), step(y, down, grid.height()));
    grid.column_and_row(from).and_then(to).unwrap_or(from)
}

/// Where the cursor starts a turn: on the legal square nearest to the centre of the board that the
/// player is sent to, or else to where it `was`.
pub fn start(position: &Position, was: Square) -> Square {
    let centre = |board: Square| {
        let steps = board.steps().chain(std::iter::repeat(CENTRE)).take(position.depth());
        Square::nested(&steps.collect::<Vec<_>>())
    };
    let (wanted, grid) =
        (position.sent_to().and_then(centre).unwrap_or(was), position.record().grid());
    let distance = |&square: &Square| {
        let ((x0, y0), (x1, y1)) = grid.column_and_row(wanted).zip(grid.column_and_row(square))?;
        Some(x0.abs_diff(x1).pow(2) + y0.abs_diff(y1).pow(2))
    };
    let shown = Picture::around(position, wanted).diagram().places.into_iter().map(|(it, _)| it);
    let nearest = shown.filter(|&square| position.check(square).is_ok()).min_by_key(distance);
    nearest.or_else(|| position.legal_moves().next()).unwrap_or(was)
}
