//! How to stop a fork: a move that makes two threats, each of which would then win at once.

use crate::search::moves::Move;

/// The squares that stop all of a player's forks. There are never more than three.
pub(crate) type Defences = [Option<Move>; 3];

/// What stops every fork among a player's `moves`, or `None` if there is no fork. Each move comes
/// with the threats that it would make, which may repeat.
///
/// A mark on a fork's own square stops it. So does one on either threat, if it has only two.
#[inline]
pub(crate) fn defences(
    moves: impl Iterator<Item = (Move, impl Iterator<Item = Move>)>,
) -> Option<Defences> {
    let of_each_fork = moves.filter_map(|(square, mut threats)| {
        let first = threats.next()?;
        let second = threats.find(|&threat| threat != first)?;
        let has_third = threats.any(|threat| threat != first && threat != second);
        Some(if has_third { [Some(square), None, None] } else { [square, first, second].map(Some) })
    });
    of_each_fork.reduce(common)
}

/// Those of `all` that are among `more` too.
#[inline]
pub(super) fn common<const N: usize>(
    all: [Option<Move>; N],
    more: [Option<Move>; N],
) -> [Option<Move>; N] {
    all.map(|square| square.filter(|_| more.contains(&square)))
}
