//! The game-theoretic value of a position.

use crate::rules::{Outcome, Player};

/// What a player gets if both sides play perfectly. Better values are greater.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The other player can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The player can force a win.
    Win,
}

impl Value {
    /// What a finished game is worth to `player`.
    #[must_use]
    pub fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Won(winner) if winner == player => Self::Win,
            Outcome::Won(_) => Self::Loss,
            Outcome::Drawn => Self::Draw,
        }
    }

    /// The same value as the other player sees it.
    #[must_use]
    pub const fn for_other(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// The value's name in JSON.
    ///
    /// ```
    /// assert_eq!(supertoe::opponent::Value::Loss.name(), "loss");
    /// ```
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    /// The value as a score: 0, a half or 1.
    #[must_use]
    pub const fn score(self) -> f64 {
        match self {
            Self::Loss => 0.0,
            Self::Draw => 0.5,
            Self::Win => 1.0,
        }
    }
}
