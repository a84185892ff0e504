//! Counts the move sequences on a flat board.

use super::windows::Windows;
use crate::game::Position;
use crate::rules::flat::Rules;

/// Counts from an unfinished `position`, for one or more `plies`.
pub(crate) fn perft(rules: Rules, position: &Position, plies: u32) -> u64 {
    count(&mut Windows::of(rules, position), plies)
}

fn count(board: &mut Windows, plies: u32) -> u64 {
    let empty = board.empty_count() as u64;
    if plies == 1 || u64::from(plies) > empty {
        return if plies == 1 { empty } else { 0 };
    }
    let going_on = board.empties(board.mover()).filter(|(_, own, _)| own.missing(1) == 0);
    if plies == 2 {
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
