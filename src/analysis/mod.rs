//! A verdict on each move of a game, and the move on which it turned.
//!
//! ```
//! use supertoe::analysis::Analysis;
//! use supertoe::opponent::{Limits, Strong};
//! use supertoe::{Position, Record};
//!
//! let game = Position::from(&"3x3: b2 b3 a3 c1 a1 c3 a2".parse::<Record>()?);
//! let analysis = Analysis::of(&game, &mut Strong::new(1), &Limits::new().nodes(10_000), || {})?;
//!
//! let mistake = analysis.turning_point().unwrap();
//! assert_eq!((mistake.ply, mistake.is_blunder()), (2, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
mod row;

use crate::game::{Position, Value};
use crate::opponent::{Candidate, Limits, Opponent, ReplyError};
use appraisal::{Appraisal, Appraiser};
use row::{MISTAKE, NOISE};
pub use row::{Row, Standing};

/// The verdicts on a game's moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves up to the game's result.
    pub rows: Vec<Row>,
    /// For each row, as many [candidates](Limits::candidates) as were asked for, best first. The first
    /// is the row's best move.
    pub candidates: Vec<Vec<Candidate>>,
}

impl Analysis {
    /// Has `opponent` look at each position of the game, last first so that its proofs carry over.
    /// The `limits` are for each position, and `on_position` is called after each.
    ///
    /// If a proof gives the value of a later position but no move that keeps it, that position is
    /// searched again, within limits up to 64 times as large.
    ///
    /// # Errors
    ///
    /// Fails if the opponent does not play this game, or can't be reached.
    pub fn of(
        game: &Position,
        opponent: &mut dyn Opponent,
        limits: &Limits,
        mut on_position: impl FnMut(),
    ) -> Result<Self, ReplyError> {
        let (mut appraiser, moves) = (Appraiser { opponent, limits }, game.record().moves());
        let (mut position, mut appraisals) = (game.clone(), Vec::<Appraisal>::new());
        for index in (0..=moves.len()).rev() {
            position.rewind(index);
            if let Some(outcome) = position.outcome() {
                appraisals = vec![Appraisal::of_end(Value::of(outcome, position.turn()))];
            } else {
                let played = moves.get(index).copied().zip(appraisals.last());
                appraisals.push(appraiser.appraise(&position, played)?);
            }
            on_position();
        }

        // On the way forward, each proven row gives the value of the next position.
        let (mut analysis, mut implied) = (Self { rows: Vec::new(), candidates: Vec::new() }, None);
        for (ply, &square) in (1..).zip(moves) {
            let (Some(mut now), Some(later)) = (appraisals.pop(), appraisals.last()) else { break };
            if let Some(value) = implied.filter(|_| now.standing.value().is_none()) {
                appraiser.catch_up(&mut now, value, &position, (square, later))?;
            }
            let after = now.value_of(square).map_or(later.standing.for_other(), Standing::Proven);
            let (player, best, before) = (position.turn(), now.candidates[0].square, now.standing);
            analysis.rows.push(Row { ply, player, square, best, before, after });
            analysis.candidates.push(now.candidates);
            implied = after.for_other().value();
            // The game has this move, so it is legal.
            let _ = position.play(square);
        }
        Ok(analysis)
    }

    /// The move on which the game turned, if one stands out.
    ///
    /// If a side ends up behind, that is its costliest move since it last stood level or better.
    /// A fall that is within the search's own noise does not count. In a level game it is the last
    /// blunder, or else the last likely mistake.
    #[must_use]
    pub fn turning_point(&self) -> Option<&Row> {
        let last = self.rows.last()?;
        let loser = match last.after.chances() - 0.5 {
            lead if lead >= MISTAKE => last.player.other(),
            lead if lead <= -MISTAKE => last.player,
            _ => {
                let blunder = self.rows.iter().rfind(|row| row.is_blunder());
                return blunder.or_else(|| self.rows.iter().rfind(|row| row.is_doubtful()));
            }
        };
        let is_costly = |row: &Row| row.player == loser && row.is_costly();
        let is_level = |row: &Row| row.player == loser && row.before.chances() >= 0.5 - NOISE;
        let until = &self.rows[..=self.rows.iter().rposition(is_costly)?];
        let since = &until[until.iter().rposition(is_level).unwrap_or(0)..];
        let costly = since.iter().filter(|row| is_costly(row));
        costly.max_by(|left, right| left.loss().total_cmp(&right.loss()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;
    use crate::opponent::{Choice, Refusal};

    /// Gives the listed standing for the position after each number of moves, and always suggests
    /// the last empty square.
    struct Script(Vec<Standing>);

    impl Opponent for Script {
        fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
            let standing = self.0[position.record().moves().len()];
            let square = position.legal_moves().last().unwrap();
            Ok(Choice { square, value: standing.value(), chances: Some(standing.chances()) })
        }
    }

    /// The analysis of a game with one move fewer than there are standings.
    fn analyze(standings: impl IntoIterator<Item = Standing>) -> Analysis {
        let mut script = Script(standings.into_iter().collect());
        let mut game = Position::from(&"9x9: 1 2 3 4 5 6".parse::<Record>().unwrap());
        game.rewind(script.0.len() - 1);
        Analysis::of(&game, &mut script, &Limits::new(), || {}).unwrap()
    }

    fn turning_ply(chances: &[f64]) -> Option<usize> {
        analyze(chances.iter().copied().map(Standing::Estimated)).turning_point().map(|row| row.ply)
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
        let [draw, win] = [Value::Draw, Value::Win].map(Standing::Proven);
        let proven = analyze([draw, win]).rows[0];
        let estimated = analyze([Standing::Estimated(0.5), win]).rows[0];
        assert_eq!((proven.is_blunder(), proven.is_doubtful()), (true, false));
        assert_eq!((estimated.is_blunder(), estimated.is_doubtful()), (false, true));
    }

    #[test]
    fn a_proven_loss_carries_to_the_moves_after_it() {
        let unknown = Standing::Estimated(0.5);
        let [loss, win] = [Value::Loss, Value::Win].map(Standing::Proven);
        let rows = analyze([loss, unknown, loss]).rows;
        assert_eq!((rows[0].after, rows[1].before, rows[1].best), (loss, win, rows[1].square));
    }

    #[test]
    fn a_move_is_not_blamed_by_a_proof_that_has_no_better_one() {
        let [loss, draw] = [Value::Loss, Value::Draw].map(Standing::Proven);
        let rows = analyze([loss, Standing::Estimated(0.5), draw]).rows;
        assert_eq!((rows[0].after, rows[1].before.value()), (loss, None));
        assert!(!rows[1].is_blunder());
    }
}
