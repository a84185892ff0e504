//! Actions and observations agree with the position that they stand for.

use proptest::prelude::*;
use supertoe::env::{Env, VectorEnv};
use supertoe::opponent::{Limits, Value};
use supertoe::{Outcome, Position, Reason, Record, Variant};

use crate::games::{games, seeded};

fn env(record: &str) -> Env {
    Env::new(Position::from(&record.parse::<Record>().unwrap())).unwrap()
}

/// Checks all that `env` says against its position, square by square.
fn check(env: &Env) {
    let position = env.position();
    let grid = position.record().grid();
    let squares: Vec<_> = (0..grid.height())
        .flat_map(|row| (0..grid.width()).map(move |column| grid.square(column, row).unwrap()))
        .collect();
    let is_legal = |square| position.outcome().is_none() && position.check(square).is_ok();
    let marks = |player| {
        let is_own = |&square| position.outcome_at(square) == Some(Outcome::Won(player));
        squares.iter().map(is_own).map(i8::from).collect::<Vec<_>>()
    };
    let legal = squares.iter().map(|&square| is_legal(square).into()).collect();
    assert_eq!(env.observation(), [marks(position.turn()), marks(position.turn().other()), legal]);
    let actions = (0..).zip(&squares).filter(|&(_, &square)| is_legal(square));
    assert!(actions.map(|(action, _)| action).eq(env.legal_actions().iter().copied()));
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn every_step_and_undo_agrees_with_the_position(game in games()) {
        prop_assume!(game.shape.depth() <= 3);
        let record = game.record();
        let mut env = Env::new(Position::new(record.variant(), game.shape.depth()).unwrap()).unwrap();
        for &square in record.moves() {
            let expected = match env.position().outcome() {
                Some(_) => Err(Reason::GameOver),
                None => env.position().check(square),
            };
            let action = env.action(square).unwrap();
            prop_assert_eq!(env.square(action), Ok(square));
            prop_assert_eq!(env.step(action).map_err(|error| error.reason()), expected);
            check(&env);
        }
        // The record's end may have a foul, or moves after the result.
        let mut env = Env::new(Position::from(&record)).unwrap();
        for _ in 0..10 {
            check(&env);
            env.undo();
        }
    }
}

#[test]
fn a_foul_is_no_legal_action_and_leaves_no_mark_to_undo() {
    let mut game = env("renju: g8 a1 i8 c1 h7 e1 h9 g1");
    assert_eq!(game.step(112).unwrap_err().reason(), Reason::DoubleThree);

    let mut lost = env("renju: g8 a1 i8 c1 h7 e1 h9 g1 h8");
    assert_eq!((lost.legal_actions().len(), lost.undo()), (0, "h8".parse().ok()));
    assert_eq!(lost.observation(), game.observation());
}

#[test]
fn games_of_every_variant_end_and_start_again() {
    for listing in Variant::LIST {
        let start = Env::new(listing.variant.into()).unwrap();
        let mut games = VectorEnv::new(start.clone(), 3, 1);
        let mut ended = 0;
        for _ in 0..start.area() {
            let actions = games.random_actions();
            let values = games.step(&actions).unwrap();
            for (game, value) in games.games().iter().zip(values) {
                check(game);
                assert_eq!(value.is_some(), game.position() == start.position());
                ended += usize::from(value.is_some());
            }
        }
        assert!(ended >= 3, "{}", listing.name);
    }
}

#[test]
fn a_refused_step_changes_no_game() {
    let mut games = VectorEnv::new(env("3x3: a3 a1 b3 b1"), 3, 1);
    for (last, reason) in [(0, Reason::Occupied), (9, Reason::OffBoard), (-1, Reason::OffBoard)] {
        let refusal = games.step(&[2, 3, last]).unwrap_err();
        assert_eq!((refusal.game, refusal.error.reason()), (2, reason));
    }
    assert_eq!(games.step(&[2, 3, 2]), Ok(vec![Some(Value::Win), None, Some(Value::Win)]));
}

#[test]
fn the_best_actions_are_the_same_on_any_number_of_threads() {
    let best = |threads| {
        let mut games = VectorEnv::new(env("ultimate: CC.CC"), 12, 1);
        let actions = games.random_actions();
        games.step(&actions).unwrap();
        games.best(&Limits::new().nodes(200), threads)
    };
    assert_eq!((best(1).len(), best(1)), (12, best(4)));
}
