//! Tunes the search's numbers by SPSA, for `examples/tune.rs`.
//!
//! Each pair of games is between two copies of the search, in which every number is moved by its
//! step in opposite directions, at random. The numbers then move a little towards the winner's.
//! They wander with the luck of the games, so the result is their mean over the last two thirds of the
//! run. One seed gives the same result on any number of cores.

use std::thread;

use super::limits::Limits;
use super::parameters::{Tunings, alpha_beta, best_first};
use super::searcher::Searcher;
pub use super::tunable::Number;
use crate::game::{Position, Value};
use crate::rng::Rng;
use crate::rules::Variant;

/// The pairs that are played at once, each on a thread.
const PAIRS: u32 = 4;

/// The part of its step by which a number moves when one side wins both games of the first pair. It
/// falls to a third of that.
const RATE: f64 = 0.08;

/// An opening has from three to six random moves. On a flat board they lie in a square of this side.
const OPENING_SIDE: u8 = 5;

/// An opening is thrown away if a search of so many nodes finds it this far from even.
const SCREENING: (u64, f64) = (1000, 0.15);

/// A game is won once three searches in a row have given one side these chances.
const DECIDED: f64 = 0.97;

/// A game is drawn after this many moves.
const MAX_PLIES: usize = 110;

/// Tunes the numbers of the search that `variant` gets, in so many `pairs` of games at so many `nodes`
/// a move. Calls `report` with the pairs played and the numbers as they stand.
///
/// # Panics
///
/// If a game does.
pub fn tune(
    variant: Variant,
    pairs: u32,
    nodes: u64,
    seed: u64,
    mut report: impl FnMut(u32, &[Number]),
) -> Vec<Number> {
    let (Tunings { alpha_beta, best_first }, mut rng) = (Tunings::TUNED, Rng::new(seed));
    let is_flat = variant.size().is_some();
    let mut numbers = if is_flat { alpha_beta.numbers() } else { best_first.numbers() };
    let (mut means, mut count) = (numbers.clone(), 0.0);
    for played in (0..pairs).step_by(PAIRS as usize) {
        let results: Vec<_> = thread::scope(|scope| {
            let start = |_| {
                let (numbers, seed) = (&numbers, rng.below(u64::MAX));
                scope.spawn(move || trial(variant, numbers, nodes, seed))
            };
            let trials: Vec<_> = (0..PAIRS).map(start).collect();
            trials.into_iter().map(|trial| trial.join().expect("a game does not panic")).collect()
        });
        let rate = RATE * (1.0 - f64::from(2 * played) / f64::from(3 * pairs));
        for changes in results {
            numbers.iter_mut().zip(changes).for_each(|(it, change)| it.value += rate * change);
        }
        if played >= pairs / 3 {
            count += 1.0;
            for (mean, now) in means.iter_mut().zip(&numbers) {
                mean.value += (now.value - mean.value) / count;
            }
        }
        report(played + PAIRS, &numbers);
    }
    means
}

/// Plays a pair of games, and returns each number's step towards the winner, times its lead.
fn trial(variant: Variant, numbers: &[Number], nodes: u64, seed: u64) -> Vec<f64> {
    let rng = &mut Rng::new(seed);
    let steps: Vec<_> =
        numbers.iter().map(|it| if rng.chance(0.5) { it.step } else { -it.step }).collect();
    let [first, second] = [1.0, -1.0].map(|sign| {
        let values: Vec<_> =
            numbers.iter().zip(&steps).map(|(it, step)| it.value + sign * step).collect();
        if variant.size().is_some() {
            Tunings { alpha_beta: alpha_beta::Tuning::with(&values), ..Tunings::TUNED }
        } else {
            Tunings { best_first: best_first::Tuning::with(&values), ..Tunings::TUNED }
        }
    });
    let opening = opening(variant, rng);
    let lead = play(&opening, [first, second], nodes) - play(&opening, [second, first], nodes);
    steps.into_iter().map(|step| lead * step).collect()
}

fn opening(variant: Variant, rng: &mut Rng) -> Position {
    loop {
        let (mut position, plies) = (Position::from(variant), 3 + rng.below(4) as usize);
        let sides = variant.size().map_or([0; 2], |size| [size.width, size.height]);
        let [columns, rows] = sides.map(|side| {
            let first = rng.below(u64::from(side.saturating_sub(OPENING_SIDE)) + 1) as u8;
            first..first + OPENING_SIDE
        });
        while position.record().moves().len() < plies
            && let Some(square) = position.random_move(rng)
        {
            if square.coordinates().is_none_or(|(x, y)| columns.contains(&x) && rows.contains(&y)) {
                position.play(square).expect("a random move is legal");
            }
        }
        let answer = Searcher::new(0).search(&position, Limits::new().nodes(SCREENING.0));
        if (answer.best().chances() - 0.5).abs() < SCREENING.1 {
            return position;
        }
    }
}

/// The score of the first of `sides`, which has the move in `opening`.
fn play(opening: &Position, sides: [Tunings; 2], nodes: u64) -> f64 {
    let mut searchers = [Searcher::new(0), Searcher::new(0)];
    (searchers[0].tunings, searchers[1].tunings) = sides.into();
    let (mut position, mut recent) = (opening.clone(), [0.5; 3]);
    for ply in 0..MAX_PLIES {
        if let Some(outcome) = position.outcome() {
            return Value::of(outcome, opening.turn()).score();
        }
        let answer = searchers[ply % 2].search(&position, Limits::new().nodes(nodes));
        let best = answer.best();
        let score = if ply % 2 == 0 { best.chances() } else { 1.0 - best.chances() };
        recent[ply % 3] = score;
        if best.proof().is_some() {
            return score;
        }
        if recent.iter().all(|&it| it >= DECIDED) || recent.iter().all(|&it| 1.0 - it >= DECIDED) {
            return score.round();
        }
        position.play(best.line()[0]).expect("the search's move is legal");
    }
    0.5
}
