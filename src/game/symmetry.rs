//! Finds games that are the same but for a turn or mirror of the board.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Game;

/// A 96-bit hash of the moves that were played in a `game`, which a turn or mirror of the board leaves
/// as it is. Among a billion games, two share one with a chance of 1 in 10¹¹. It may differ between
/// releases.
///
/// ```
/// let of = |text: &str| text.parse::<supertoe::Record>().map(|it| supertoe::fingerprint(&it.into()));
/// assert_eq!(of("3x3: a1 b1")?, of("3x3: c3 c2")?);
/// # Ok::<(), supertoe::ParseError>(())
/// ```
#[must_use]
pub fn fingerprint(game: &Game<'_>) -> [u32; 3] {
    let record = game.record();
    let moves = game.report().played_moves(record);
    let grid = record.grid();
    let (width, height) = (grid.width(), grid.height());
    let points: Vec<_> = moves.filter_map(|square| grid.column_and_row(square)).collect();
    // Each of three bits mirrors the board: left to right, top to bottom, and across the diagonal.
    let image = |symmetry: u8| {
        points.iter().map(move |&(x, y)| {
            let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
            let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
            if symmetry & 4 == 0 { (x, y) } else { (y, x) }
        })
    };
    let symmetries = if width == height { 0..8 } else { 0..4 };
    let least = symmetries.min_by(|&one, &other| image(one).cmp(image(other))).unwrap_or(0);

    let mut hasher = DefaultHasher::new();
    (record.variant(), record.depth()).hash(&mut hasher);
    image(least).for_each(|point| point.hash(&mut hasher));
    let first = hasher.finish();
    // The hasher's state is wider than its result, so one more byte gives new bits.
    hasher.write_u8(0);
    [first as u32, (first >> 32) as u32, hasher.finish() as u32]
}
