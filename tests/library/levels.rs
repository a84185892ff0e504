//! `easy`, `medium` and `hard`.

use std::time::Duration;

use supertoe::opponent::{Builtin, Limits, Opponent, Value};
use supertoe::{Outcome, Player, Position};

use crate::opponents::position;

fn create(name: &str, seed: u64) -> Box<dyn Opponent + Send> {
    Builtin::named(name).unwrap().create(seed)
}

/// A whole game, in which the first of `names` is X.
fn game(names: [&str; 2], board: &str, seed: u64, limits: &Limits) -> Position {
    let depth = if board.contains('x') { 1 } else { 2 };
    let mut position = Position::new(board.parse().unwrap(), depth).unwrap();
    let mut players = [create(names[0], seed), create(names[1], !seed)];
    while position.outcome().is_none() {
        position.play(players[0].reply(&position, limits, None).unwrap().best.square).unwrap();
        players.reverse();
    }
    position
}

#[test]
fn each_level_beats_the_one_below_but_not_always() {
    const PAIRS: u32 = 50;
    for board in ["ultimate", "9x9", "7x6k4"] {
        for (upper, lower, most) in
            [("easy", "random", 1.0), ("medium", "easy", 0.95), ("hard", "medium", 0.95)]
        {
            let pair = |seed: u32| {
                let score = |names, side| {
                    let outcome = game(names, board, seed.into(), &Limits::new()).outcome();
                    Value::of(outcome.unwrap(), side).score()
                };
                f64::midpoint(score([upper, lower], Player::X), score([lower, upper], Player::O))
            };
            let score = (0..PAIRS).map(pair).sum::<f64>() / f64::from(PAIRS);
            assert!((0.65..=most).contains(&score), "{upper} scores {score} on {board}");
        }
    }
}

#[test]
fn easy_and_medium_can_be_beaten_on_three_by_three() {
    for level in ["easy", "medium"] {
        let is_won = |&seed: &u64| {
            let game = game(["strong", level], "3x3", seed, &Limits::new().nodes(10_000));
            game.outcome() == Some(Outcome::Won(Player::X))
        };
        assert!((0..20).filter(is_won).count() >= 4, "{level}");
    }
}

#[test]
fn the_seed_fixes_the_moves_whatever_the_limits() {
    for board in ["ultimate", "closed", "9x9"] {
        let [hurried, unhurried] = [Duration::ZERO, Duration::MAX]
            .map(|time| game(["hard", "medium"], board, 7, &Limits::new().time(time)));
        assert_eq!(hurried.record(), unhurried.record());
    }
}

#[test]
fn a_level_always_takes_a_win_and_only_the_lower_ones_overlook_a_four() {
    let count = |level, game, square: &str| {
        let chosen = |seed| {
            create(level, seed).reply(&position(game), &Limits::new(), None).unwrap().best.square
        };
        (0..100).filter(|&seed| chosen(seed).to_string() == square).count()
    };
    for (level, blocks) in [("easy", 50..=95), ("medium", 85..=99), ("hard", 100..=100)] {
        assert_eq!(count(level, "9x9: a1 e5 a2 e6 a3 e7 a4 e8", "a5"), 100);
        assert!(blocks.contains(&count(level, "9x9: a1 e5 a2 e6 a3 g6 a4", "a5")), "{level}");
    }
}
