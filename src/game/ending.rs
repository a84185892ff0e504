//! How a game ended, and what a file says of that.

use crate::rules::{Outcome, Player};

/// The way in which a game came to its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The board was won or drawn.
    Board,
    /// In renju, X made a forbidden move.
    Foul,
    /// The loser resigned.
    Resignation,
    /// The loser forfeited, as by running out of time.
    Forfeit,
    /// The result is stated with no cause.
    Stated,
}

impl Ending {
    /// The ending's name in JSON and TSV.
    ///
    /// ```
    /// assert_eq!(supertoe::Ending::Resignation.name(), "resignation");
    /// ```
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Foul => "foul",
            Self::Resignation => "resignation",
            Self::Forfeit => "forfeit",
            Self::Stated => "stated",
        }
    }

    /// Whether the result is only stated, and does not follow from the moves.
    #[must_use]
    pub const fn is_off_board(self) -> bool {
        !matches!(self, Self::Board | Self::Foul)
    }
}

/// A result that is stated, with as much of its cause as is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Statement {
    pub(crate) result: Outcome,
    /// An ending that is [off the board](Ending::is_off_board).
    pub(crate) ending: Ending,
    /// Whether it is a forfeit that is said to be on time.
    pub(crate) is_timeout: bool,
}

impl Statement {
    pub(crate) const fn of(result: Outcome) -> Self {
        Self { result, ending: Ending::Stated, is_timeout: false }
    }

    pub(crate) const fn resignation(loser: Player) -> Self {
        Self { ending: Ending::Resignation, ..Self::of(Outcome::Won(loser.other())) }
    }

    pub(crate) const fn forfeit(loser: Player) -> Self {
        Self { ending: Ending::Forfeit, ..Self::resignation(loser) }
    }

    pub(crate) const fn timeout(loser: Player) -> Self {
        Self { is_timeout: true, ..Self::forfeit(loser) }
    }

    pub(crate) const fn loser(self) -> Option<Player> {
        match self.result {
            Outcome::Won(winner) => Some(winner.other()),
            Outcome::Drawn => None,
        }
    }
}
