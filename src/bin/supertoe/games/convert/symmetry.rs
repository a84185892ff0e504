//! Finds games that are the same but for a turn or mirror of the board.

use std::hash::{DefaultHasher, Hash, Hasher};

use supertoe::{Record, Square};

/// A 96-bit hash. Among a billion games, two share one with a chance of 1 in 10¹¹.
pub type Fingerprint = [u32; 3];

/// A hash of some `moves` on the board of `record`, which a turn or mirror of the board leaves as
/// it is.
pub fn fingerprint(record: &Record, moves: impl Iterator<Item = Square>) -> Fingerprint {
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
