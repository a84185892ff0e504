//! Finds a limit on the number of moves that a program can take, such as the size of an array.

use std::iter;

use super::calls::Calls;
use super::game::TestGame;
use super::playouts;
use super::question::Question;
use super::random::Random;

/// The longest game that a program must take. It is past what one byte can count.
pub const MAX_MOVES: usize = 301;

/// The most moves that the program takes, if that is under [`MAX_MOVES`], and a game with one more.
///
/// The `plain` game is made longer by rejected moves, which change no answer. A game of other moves
/// must go wrong at the same length, so that the rejections themselves are not the cause.
pub fn find_limit(
    calls: &Calls<'_>,
    plain: &TestGame,
    random: &mut Random,
) -> Option<(usize, TestGame)> {
    let usual = calls.play(plain)?.faults(plain);
    let fails = |game: &TestGame| {
        let question = Question::from(game.clone());
        let is_wrong = || calls.ask(&question).is_some_and(|it| !usual.contains(it.faults(game)));
        is_wrong() && (!calls.repeat(&question) || is_wrong())
    };
    let shortest = plain.attempts.len();
    let padded = |length: usize| {
        let moves = plain.record.moves();
        TestGame::new(iter::repeat_n(moves[0], length - shortest).chain(moves.iter().copied()))
    };
    if !fails(&padded(MAX_MOVES)) || (1..=3).any(|more| fails(&padded(shortest + more))) {
        return None;
    }
    let lengths: Vec<_> = (shortest + 4..MAX_MOVES).collect();
    let most = shortest + 3 + lengths.partition_point(|&length| !fails(&padded(length)));
    let full = playouts::full_game(random, TestGame::is_fair);
    let other =
        playouts::with_rejections(random, &full, (most + 1).saturating_sub(full.attempts.len()));
    (fails(&padded(most + 2)) && fails(&other)).then(|| (most, padded(most + 1)))
}
