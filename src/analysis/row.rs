//! The verdict on one move.

use std::fmt;

use crate::game::Value;
use crate::opponent::Candidate;
use crate::rules::{Player, Square};

/// The fall in a player's estimated chances that counts as a mistake.
pub(super) const MISTAKE: f64 = 0.2;

/// A bound on the search's own noise. Under one in twenty of its best moves seem to lose this much.
pub(super) const NOISE: f64 = 0.12;

/// How a position stands for one player.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evaluation {
    /// What perfect play gives.
    Proven(Value),
    /// The score to expect, from 0 to 1.
    Estimated(f64),
}

impl Evaluation {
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

    pub(super) fn for_other(self) -> Self {
        match self {
            Self::Proven(value) => Self::Proven(value.for_other()),
            Self::Estimated(chances) => Self::Estimated(1.0 - chances),
        }
    }
}

/// A proven value, or a percentage.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven(value) => f.write_str(value.name()),
            Self::Estimated(chances) => write!(f, "{:.0}%", (100.0 * chances).clamp(1.0, 99.0)),
        }
    }
}

impl Candidate {
    /// How it stands for the side that makes it, unless its opponent makes no estimate.
    #[must_use]
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.value.map(Evaluation::Proven).or(self.chances.map(Evaluation::Estimated))
    }

    /// Its evaluation in a word, which may be `unknown`.
    #[must_use]
    pub fn verdict(&self) -> String {
        self.evaluation().map_or("unknown".into(), |evaluation| evaluation.to_string())
    }
}

/// One move, with the evaluation before and after it for the player who made it.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The move's number among the played ones, from 1.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub square: Square,
    /// The best move that was found. If the evaluation before is proven, this move keeps it.
    pub best: Square,
    /// The evaluation before the move.
    pub before: Evaluation,
    /// The evaluation after it.
    pub after: Evaluation,
}

impl Row {
    /// Whether the move is proven to have given something away.
    #[must_use]
    pub fn is_blunder(&self) -> bool {
        self.before.value().zip(self.after.value()).is_some_and(|(before, after)| after < before)
    }

    /// Whether the move seems to have given something away, without proof.
    #[must_use]
    pub fn is_mistake(&self) -> bool {
        !self.is_blunder() && self.loss() >= MISTAKE
    }

    /// `??` for a blunder, `?` for a mistake, or nothing.
    #[must_use]
    pub fn mark(&self) -> &'static str {
        match (self.is_blunder(), self.is_mistake()) {
            (true, _) => "??",
            (_, true) => "?",
            _ => "",
        }
    }

    /// Whether a better move was found, and the fall is proven or is more than noise.
    pub(super) fn is_costly(&self) -> bool {
        self.is_blunder() || self.loss() > NOISE
    }

    /// By how much the move lowered its player's chances, from 0 to 1. A move that is the best that
    /// was found costs nothing, whatever a later search sees.
    #[must_use]
    pub fn loss(&self) -> f64 {
        let fall = self.before.chances() - self.after.chances();
        if self.square == self.best { 0.0 } else { fall.max(0.0) }
    }
}
