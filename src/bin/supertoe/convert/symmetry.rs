//! Tells games apart, except by a turn or mirror of the board.

use std::hash::{DefaultHasher, Hash, Hasher};

use supertoe::{Square, Variant};

/// A 96-bit hash. Among a billion games, two share one with a chance of 1 in 10¹¹.
pub type Fingerprint = [u32; 3];

/// The same value for all games of a variant whose `moves` are equal under a symmetry.
pub fn fingerprint(
    variant: Variant,
    moves: &(impl Iterator<Item = Square> + Clone),
) -> Fingerprint {
    let depth = moves.clone().next().map_or(1, |square| square.steps().count().max(1));
    let side = 3_u32.pow(depth as u32);
    let (width, height) =
        variant.size().map_or((side, side), |size| (size.width.into(), size.height.into()));
    let points: Vec<_> = moves.clone().map(point).collect();
    // Each of three bits mirrors the board: left to right, top to bottom, and across the diagonal.
    let image = |symmetry: u8| {
        points.iter().map(move |&[x, y]| {
            let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
            let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
            if symmetry & 4 == 0 { (x, y) } else { (y, x) }
        })
    };
    let symmetries = if width == height { 0..8 } else { 0..4 };
    let least = symmetries.min_by(|&one, &other| image(one).cmp(image(other))).unwrap_or(0);

    let mut hasher = DefaultHasher::new();
    (variant, depth).hash(&mut hasher);
    image(least).for_each(|point| point.hash(&mut hasher));
    let first = hasher.finish();
    // The hasher's state is wider than its result, so one more byte gives new bits.
    hasher.write_u8(0);
    [first as u32, (first >> 32) as u32, hasher.finish() as u32]
}

/// A square's column and row in the whole grid.
fn point(square: Square) -> [u32; 2] {
    match square.coordinates() {
        Some((column, row)) => [column.into(), row.into()],
        None => square
            .steps()
            .map(u32::from)
            .fold([0, 0], |[x, y], step| [3 * x + step % 3, 3 * y + step / 3]),
    }
}
