//! The verdicts on a game, at budgets at which only some positions are proven.

use supertoe::analysis::{Analysis, Evaluation};
use supertoe::opponent::{Limits, Strong, Value};
use supertoe::{Generator, Position};

use crate::opponents::position;
use crate::strong::{PLENTY, after, choose};

/// The value of a move into `child` for the player who made it.
fn value(child: &Position) -> Value {
    let known = child.outcome().map(|outcome| Value::of(outcome, child.turn()));
    known.or_else(|| choose(child, PLENTY).value).unwrap().for_other()
}

/// Checks that each proven row is borne out by its best move, and returns the number of blunders.
fn check(game: &Position, limits: &Limits) -> usize {
    let analysis = Analysis::of(game, &mut Strong::new(0), limits, || {}).unwrap();
    let mut position = game.clone();
    position.rewind(0);
    for (row, candidates) in analysis.rows.iter().zip(&analysis.candidates) {
        let context = format!("move {} of {} at {limits:?}", row.ply, game.record());
        assert_eq!(candidates[0].square, row.best, "{context}");
        assert!(candidates.len() <= limits.candidates.unwrap_or(1));
        assert!(candidates.is_sorted_by(|better, worse| better.chances >= worse.chances));
        assert!(row.square != row.best || !row.is_blunder() && !row.is_mistake(), "{context}");
        let claims = [(row.best, row.before.value()), (row.square, row.after.value())];
        for (square, claim) in candidates.iter().map(|it| (it.square, it.value)).chain(claims) {
            assert!(
                claim.is_none_or(|claim| claim == value(&after(&position, square))),
                "{context}"
            );
        }
        position.play(row.square).unwrap();
    }
    for pair in analysis.rows.windows(2) {
        assert_eq!(pair[0].after.value().map(Value::for_other), pair[1].before.value());
    }
    analysis.rows.iter().filter(|row| row.is_blunder()).count()
}

#[test]
fn a_blunder_comes_with_a_move_that_keeps_the_value() {
    let game = position("6x4k4: c4,c2,d3,d2,e2,f1,c3,b3,e3,f3,e4,e1,d4,b4,f4");
    assert!(check(&game, &Limits::new().nodes(594)) >= 2);

    let mut blunders = 0;
    for variant in ["4x4", "4x4k3", "5x4k4", "5x4k3-exact", "7x3k3"] {
        let mut games = Generator::new(variant.parse().unwrap(), 1, 1).unwrap();
        for index in 0..12 {
            let limits =
                Limits::new().nodes(3 + 4 * index * index).candidates(1 + index as usize % 3);
            blunders += check(&Position::from(games.next_game()), &limits);
        }
    }
    assert!(blunders > 50, "{blunders}");
}

#[test]
fn a_move_that_is_proven_to_lose_is_the_best_only_if_no_other_seems_better() {
    let mut refuted = 0;
    for variant in ["ultimate", "codingame", "9x9"] {
        let depth = if variant == "9x9" { 1 } else { 2 };
        let mut games = Generator::new(variant.parse().unwrap(), depth, 1).unwrap();
        for _ in 0..10 {
            let (game, limits) = (Position::from(games.next_game()), Limits::new().nodes(40));
            for row in Analysis::of(&game, &mut Strong::new(0), &limits, || {}).unwrap().rows {
                if row.after == Evaluation::Proven(Value::Loss) && row.before.value().is_none() {
                    assert!(row.best != row.square || row.before.chances() < 0.02, "{row:?}");
                    refuted += 1;
                }
            }
        }
    }
    assert!(refuted >= 10, "{refuted}");
}
