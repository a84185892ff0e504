//! Makes a whole game from the moves that it must have, by adding harmless moves between them.

use std::collections::VecDeque;

use supertoe::{Position, Square};

use super::game::{self, Attempt, TestGame, board_of};

/// Six squares of a board that hold no line.
const NO_LINE: [u8; 6] = [1, 3, 5, 7, 0, 8];

/// A game with all of `wanted`, in which each is made by its player and is rejected or not as it
/// says. The order is kept for each player and within each board, and the last move stays the last.
/// The harmless moves prefer the `boards` that come first. Returns `None` if there is no such game.
pub fn schedule(wanted: &[Attempt], boards: [u8; 9]) -> Option<TestGame> {
    let mut position = game::empty_board(2);
    let (mut waiting, mut moves) = (VecDeque::from(wanted.to_vec()), Vec::new());
    while !waiting.is_empty() {
        let player = position.turn();
        let own = waiting.iter().position(|attempt| attempt.player == player).filter(|&index| {
            let board = board_of(waiting[index].square);
            let is_last = index + 1 == waiting.len();
            waiting.range(..index).all(|earlier| !is_last && board_of(earlier.square) != board)
        });
        let (square, is_rejected) = match own.and_then(|index| waiting.remove(index)) {
            Some(Attempt { square, is_rejected, .. }) => (square, is_rejected),
            None => (idle_move(&position, wanted, boards)?, false),
        };
        if position.play(square).is_err() != is_rejected {
            return None;
        }
        moves.push(square);
    }
    Some(TestGame::new(moves))
}

/// A twin of `game`: the same but for the moves that are `dropped`, with harmless ones in their place.
pub fn without(game: &TestGame, dropped: impl Fn(&Attempt) -> bool) -> Option<TestGame> {
    let kept: Vec<_> = game.attempts.iter().filter(|attempt| !dropped(attempt)).copied().collect();
    schedule(&kept, game::STEPS)
}

/// The twin of a fair `game` that has nothing but its win.
pub fn bare_win(game: &TestGame) -> Option<TestGame> {
    without(game, |attempt| !game.is_winning(attempt))
}

/// A move that can't help to win a board. It avoids the boards of the `wanted` moves if it can.
fn idle_move(position: &Position, wanted: &[Attempt], boards: [u8; 9]) -> Option<Square> {
    let player = position.turn();
    let is_wanted = |square| wanted.iter().any(|attempt| attempt.square == square);
    let (mut is_in_use, mut own_marks) = ([false; 9], [0; 9]);
    for attempt in wanted {
        let board = usize::from(board_of(attempt.square));
        is_in_use[board] = true;
        own_marks[board] += u8::from(attempt.player == player);
    }
    for (square, owner) in position.marks() {
        own_marks[usize::from(board_of(square))] += u8::from(owner == player && !is_wanted(square));
    }
    let load = |&board: &u8| (is_in_use[usize::from(board)], own_marks[usize::from(board)] / 2);
    let mut boards: Vec<_> = boards.into_iter().filter(|board| load(board) < (true, 1)).collect();
    boards.sort_by_key(load);
    let mut squares =
        boards.into_iter().flat_map(|board| NO_LINE.map(|step| game::square(&[board, step])));
    squares.find(|&square| position.check(square).is_ok() && !is_wanted(square))
}
