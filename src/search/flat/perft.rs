//! Counts the move sequences on a flat board.

use super::windows::Windows;
use crate::game::Position;
use crate::rules::flat::Rules;

/// Counts from an unfinished `position`, for one or more `plies`.
pub(crate) fn perft(rules: Rules, position: &Position, plies: u32) -> u64 {
    count(&mut Windows::of(rules, position), plies)
}

fn count(board: &mut Windows, plies: u32) -> u64 {
    let (empty, own) = (board.empty_count() as u64, board.mover());
    let allowed = board.empties(own).filter(|&(square, ..)| board.allows(square, own));
    match (plies, board.fouls_of(own)) {
        _ if u64::from(plies) > empty => return 0,
        (1, None) => return empty,
        (1, Some(_)) => return allowed.count() as u64,
        _ => {}
    }
    let going_on = allowed.filter(|(_, own, _)| own.missing(1) == 0);
    if plies == 2 && board.fouls_of(own.other()).is_none() {
        return going_on.count() as u64 * (empty - 1);
    }
    let moves: Vec<_> = going_on.map(|(square, ..)| square).collect();
    let after = |mv| {
        board.mark(mv);
        let sequences = count(board, plies - 1);
        board.unmark();
        sequences
    };
    moves.into_iter().map(after).sum()
}
