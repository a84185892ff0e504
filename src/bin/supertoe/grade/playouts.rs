//! Games that are played at random, until one turns up that suits.

use supertoe::{Generator, Position, Record, Variant};

use super::game::{STEPS, TestGame, square};
use super::random::Random;

/// The first random game of `depth` that is `suitable`.
pub fn random_game(
    random: &mut Random,
    depth: usize,
    suitable: impl Fn(&TestGame) -> bool,
) -> TestGame {
    let mut games =
        Generator::new(Variant::FREE, depth, random.seed()).expect("the depth is small");
    next_such(&mut games, suitable)
}

/// The next of `games` that is `suitable`.
pub fn next_such(games: &mut Generator, suitable: impl Fn(&TestGame) -> bool) -> TestGame {
    loop {
        let game = TestGame::new(games.next_game().moves().to_vec());
        if suitable(&game) {
            return game;
        }
    }
}

/// A `suitable` game that takes all 81 squares, board by board. Random play almost never does.
pub fn full_game(random: &mut Random, suitable: impl Fn(&TestGame) -> bool) -> TestGame {
    loop {
        let mut moves = Vec::new();
        for board in random.shuffled(STEPS) {
            moves.extend(nine_moves(random).map(|step| square(&[board, step])));
        }
        let game = TestGame::new(moves);
        if suitable(&game) {
            return game;
        }
    }
}

/// A game on one board that nobody wins before its ninth move.
fn nine_moves(random: &mut Random) -> [u8; 9] {
    loop {
        let steps = random.shuffled(STEPS);
        let record = Record::new(Variant::FREE, steps[..8].iter().map(|&step| square(&[step])));
        if record.is_ok_and(|record| Position::from(&record).outcome().is_none()) {
            return steps;
        }
    }
}

/// A [`full_game`] with `count` more moves, each of which tries a taken square of an open board.
pub fn with_rejections(random: &mut Random, game: &TestGame, count: usize) -> TestGame {
    let mut boards: Vec<_> = game.record.moves().chunks(9).map(<[_]>::to_vec).collect();
    for _ in 0..count {
        let moves = &mut boards[random.below(9)];
        let index = 1 + random.below(moves.len() - 1);
        moves.insert(index, random.one_of(&moves[..index]));
    }
    TestGame::new(boards.concat())
}
