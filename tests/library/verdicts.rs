//! Blunders, mistakes and turning points, from evaluations that are given.

use supertoe::analysis::{Analysis, Evaluation};
use supertoe::opponent::{Limits, OnProgress, Opponent, Reply, ReplyError, Value};
use supertoe::{Position, Record};

/// Gives the listed evaluation for the position after each number of moves, and always suggests
/// the last empty square.
struct Script(Vec<Evaluation>);

impl Opponent for Script {
    fn reply(
        &mut self,
        position: &Position,
        _: &Limits,
        _: OnProgress<'_>,
    ) -> Result<Reply, ReplyError> {
        let evaluation = self.0[position.record().moves().len()];
        let mut reply = Reply::from(position.legal_moves().last().unwrap());
        reply.best.value = evaluation.value();
        reply.best.chances = Some(evaluation.chances());
        Ok(reply)
    }
}

/// The analysis of a game with one move fewer than there are evaluations.
fn analyze(evaluations: impl IntoIterator<Item = Evaluation>) -> Analysis {
    let mut script = Script(evaluations.into_iter().collect());
    let mut game = Position::from(&"9x9: 1 2 3 4 5 6".parse::<Record>().unwrap());
    game.rewind(script.0.len() - 1);
    Analysis::of(&game, &mut script, &Limits::new(), || {}).unwrap()
}

fn turning_ply(chances: &[f64]) -> Option<usize> {
    analyze(chances.iter().copied().map(Evaluation::Estimated)).turning_point().map(|row| row.ply)
}

#[test]
fn the_turning_point_is_the_losers_costliest_move_since_it_was_level() {
    // O throws away 40 points at move 2, gets them back, then loses 25 and 15.
    assert_eq!(turning_ply(&[0.5, 0.5, 0.9, 0.5, 0.75, 0.25, 0.9]), Some(4));
}

#[test]
fn a_side_that_is_within_the_noise_of_even_stands_level() {
    assert_eq!(turning_ply(&[0.5, 0.51, 0.99, 0.48, 0.99]), Some(4));
}

#[test]
fn a_game_that_slips_away_by_steps_within_the_noise_has_no_turning_point() {
    assert_eq!(turning_ply(&[0.5, 0.45, 0.62, 0.33, 0.75, 0.2, 0.88]), None);
}

#[test]
fn a_level_game_turns_on_its_last_mistake_if_it_has_one() {
    assert_eq!(turning_ply(&[0.5, 0.5, 0.8, 0.5]), Some(3));
    assert_eq!(turning_ply(&[0.5, 0.55, 0.5, 0.45]), None);
}

#[test]
fn only_a_fall_between_proven_values_is_a_blunder() {
    let [draw, win] = [Value::Draw, Value::Win].map(Evaluation::Proven);
    let proven = analyze([draw, win]).rows[0];
    let estimated = analyze([Evaluation::Estimated(0.5), win]).rows[0];
    assert_eq!((proven.is_blunder(), proven.is_mistake()), (true, false));
    assert_eq!((estimated.is_blunder(), estimated.is_mistake()), (false, true));
}

#[test]
fn a_proven_loss_carries_to_the_moves_after_it() {
    let unknown = Evaluation::Estimated(0.5);
    let [loss, win] = [Value::Loss, Value::Win].map(Evaluation::Proven);
    let rows = analyze([loss, unknown, loss]).rows;
    assert_eq!((rows[0].after, rows[1].before, rows[1].best), (loss, win, rows[1].square));
}

#[test]
fn a_move_is_not_blamed_by_a_proof_that_has_no_better_one() {
    let [loss, draw] = [Value::Loss, Value::Draw].map(Evaluation::Proven);
    let rows = analyze([loss, Evaluation::Estimated(0.5), draw]).rows;
    assert_eq!((rows[0].after, rows[1].before.value()), (loss, None));
    assert!(!rows[1].is_blunder());
}
