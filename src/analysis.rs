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

use crate::game::{Position, Value};
use crate::opponent::{Choice, Limits, Opponent, ReplyError};
use crate::rules::{Player, Square};

/// The fall in a player's estimated chances that counts as a mistake.
const MISTAKE: f64 = 0.2;

/// A bound on the search's own noise. Under one in twenty of its best moves seem to lose this much.
const NOISE: f64 = 0.12;

/// How a position stands for one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// What perfect play gives.
    Proven(Value),
    /// The score to expect, from 0 to 1.
    Estimated(f64),
}

impl Standing {
    /// The value, if it is proven.
    #[must_use]
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Proven(value) => Some(value),
            Self::Estimated(_) => None,
        }
    }

    /// The score to expect, from 0 to 1.
    #[must_use]
    pub fn chances(self) -> f64 {
        match self {
            Self::Proven(value) => value.score(),
            Self::Estimated(chances) => chances,
        }
    }

    fn for_other(self) -> Self {
        match self {
            Self::Proven(value) => Self::Proven(value.for_other()),
            Self::Estimated(chances) => Self::Estimated(1.0 - chances),
        }
    }
}

impl From<Choice> for Standing {
    fn from(choice: Choice) -> Self {
        choice.value.map_or(Self::Estimated(choice.chances.unwrap_or(0.5)), Self::Proven)
    }
}

/// One move, with the standing before and after it for the player who made it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The move's number among the played ones, from 1.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub square: Square,
    /// The best move that was found.
    pub best: Square,
    /// The standing before the move.
    pub before: Standing,
    /// The standing after it.
    pub after: Standing,
}

impl Row {
    /// Joins the opponent's `choice` in `position` with the standing after the `square` played.
    fn new(position: &Position, choice: Choice, square: Square, after: Standing) -> Self {
        let (before, best) = match (choice.value, after.value()) {
            // A move that wins proves the position before it, and one that keeps a draw is as good
            // as any.
            (None, Some(Value::Win)) | (Some(Value::Draw), Some(Value::Draw)) => (after, square),
            _ => (choice.into(), choice.square),
        };
        let (ply, player) = (position.record().moves().len() + 1, position.turn());
        Self { ply, player, square, best, before, after }
    }

    /// Whether the move is proven to have given something away.
    #[must_use]
    pub fn is_blunder(&self) -> bool {
        self.before.value().zip(self.after.value()).is_some_and(|(before, after)| after < before)
    }

    /// Whether it seems to have, without proof.
    #[must_use]
    pub fn is_doubtful(&self) -> bool {
        !self.is_blunder() && self.is_costly() && self.fall() >= MISTAKE
    }

    /// Whether a better move was found, and the fall is proven or is more than noise.
    fn is_costly(&self) -> bool {
        self.is_blunder() || self.square != self.best && self.fall() > NOISE
    }

    fn fall(&self) -> f64 {
        self.before.chances() - self.after.chances()
    }
}

/// The verdicts on a game's moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves up to the game's result.
    pub rows: Vec<Row>,
}

impl Analysis {
    /// Has `opponent` look at each position of the game, last first so that its proofs carry over.
    /// The `limits` are for each position, and `on_position` is called after each.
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
        let mut position = game.clone();
        let mut rows = Vec::new();
        // How the position that was looked at last stands for the side to move there.
        let mut later = Standing::Estimated(0.5);
        for index in (0..=game.record().moves().len()).rev() {
            position.rewind(index);
            later = match (position.outcome(), game.record().moves().get(index)) {
                (Some(outcome), _) => Standing::Proven(Value::of(outcome, position.turn())),
                (None, played) => {
                    let choice = opponent.reply(&position, limits)?.choice;
                    let row = played
                        .map(|&square| Row::new(&position, choice, square, later.for_other()));
                    rows.extend(row);
                    row.map_or(choice.into(), |row| row.before)
                }
            };
            on_position();
        }
        rows.reverse();
        carry_forward(&mut rows);
        Ok(Self { rows })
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
        costly.max_by(|left, right| left.fall().total_cmp(&right.fall()))
    }
}

/// Fills in what earlier proofs imply: the best move keeps a value, and any move keeps a loss.
fn carry_forward(rows: &mut [Row]) {
    let mut implied = None;
    for row in rows {
        let is_searched = row.before.value().is_some();
        row.before = implied.unwrap_or(row.before);
        if row.before.value() == Some(Value::Loss) || is_searched && row.square == row.best {
            row.after = row.before;
        }
        implied = row.after.value().map(|_| row.after.for_other());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;
    use crate::opponent::Refusal;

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
        let rows = analyze([Standing::Proven(Value::Loss), unknown, unknown]).rows;
        assert_eq!(rows[0].after, Standing::Proven(Value::Loss));
        assert_eq!(rows[1].before, Standing::Proven(Value::Win));
    }
}
