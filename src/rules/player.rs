//! The two players, and how a game between them can end.

use std::fmt;

/// One of the two players. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player who moves first.
    X,
    /// The player who moves second.
    O,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The player whose turn it is after `played` moves from the empty board.
    ///
    /// ```
    /// use supertoe::Player;
    ///
    /// assert_eq!(Player::after(3), Player::O);
    /// ```
    #[must_use]
    pub const fn after(played: usize) -> Self {
        if played.is_multiple_of(2) { Self::X } else { Self::O }
    }

    /// The player's name in JSON and TSV.
    ///
    /// ```
    /// assert_eq!(supertoe::Player::X.name(), "x");
    /// ```
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }

    /// This player's place in a pair of values, X's first.
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// How a game, a board or a square was decided.
///
/// What is still open has no `Outcome`, so it can't be mistaken for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It belongs to this player.
    Won(Player),
    /// It counts for nobody.
    Drawn,
}
