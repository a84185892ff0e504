//! Why the rules refuse a move.

/// Why a move is rejected. Where several reasons hold, the first listed here is given.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The square is not an innermost square of this board.
    ///
    /// Only a [`Position`](crate::Position) gives this reason. In a record, such a move is a
    /// [`ParseError`](crate::ParseError).
    #[error("the square is not on this board")]
    OffBoard,
    /// The outermost board is won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The square is taken.
    #[error("the square is taken")]
    Occupied,
    /// A board around the square has a winner.
    #[error("its board is already won")]
    BoardWon,
    /// The square lies outside the board that the last move sent the player to.
    #[error("it is outside the board that the player was sent to")]
    WrongBoard,
    /// In renju, X makes six or more in a row.
    #[error("it makes six or more in a row")]
    Overline,
    /// In renju, X makes two fours.
    #[error("it makes two fours")]
    DoubleFour,
    /// In renju, X makes two open threes.
    #[error("it makes two open threes")]
    DoubleThree,
}

impl Reason {
    /// The reason's name in reports, such as `board-won`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::OffBoard => "off-board",
            Self::GameOver => "game-over",
            Self::Occupied => "occupied",
            Self::BoardWon => "board-won",
            Self::WrongBoard => "wrong-board",
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }

    /// Whether it is one of renju's fouls.
    ///
    /// ```
    /// assert!(supertoe::Reason::Overline.is_foul() && !supertoe::Reason::Occupied.is_foul());
    /// ```
    #[must_use]
    pub const fn is_foul(self) -> bool {
        matches!(self, Self::Overline | Self::DoubleFour | Self::DoubleThree)
    }
}
