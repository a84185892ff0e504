//! Judges a game on one board of nine squares, if no move is rejected or comes after the result.

use crate::game::Report;
use crate::rules::nested::nine;
use crate::rules::{Outcome, Player, Square};

/// Fills in the `report`, but for its variant and depth. `bit` gives a square as a set of [`nine`].
#[inline(always)]
pub(crate) fn judge(
    moves: &[Square],
    bit: impl Fn(Square) -> u16,
    report: &mut Report,
) -> Option<()> {
    let (&last, earlier) = moves.split_last().filter(|_| moves.len() <= 9)?;
    // A square that comes twice makes the sum of the bits greater than their union.
    let (mut own, mut other, mut sum) = (0, 0, u32::from(bit(last)));
    for &square in earlier {
        (own, other, sum) = (other, own | bit(square), sum + u32::from(bit(square)));
    }
    if sum != u32::from(own | other | bit(last)) || nine::in_lines(own) | nine::in_lines(other) != 0
    {
        return None;
    }
    let winning = nine::in_lines(own | bit(last));
    let drawn = (moves.len() == 9).then_some(Outcome::Drawn);
    let outcome =
        if winning == 0 { drawn } else { Some(Outcome::Won(Player::after(earlier.len()))) };
    report.start_clean(outcome, moves.len(), 0, [&[], &[]]);
    // Each move overwrites the place after the list, and only a winning one lengthens the list.
    let (mut listed, mut len) = ([last; 6], 0);
    for &square in moves.iter().skip(earlier.len() % 2).step_by(2).take(5) {
        listed[len] = square;
        len += usize::from(winning & bit(square) != 0);
    }
    for list in [&mut report.large, &mut report.small] {
        list.extend_from_slice(&listed);
        list.truncate(len);
    }
    Some(())
}
