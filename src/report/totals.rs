//! Counts over many games.

use std::ops::AddAssign;

use crate::game::Game;
use crate::rules::{Outcome, Player};

/// Counts over any number of games.
///
/// ```
/// let mut totals = supertoe::report::Totals::default();
/// totals.count(&"CC, CC".parse::<supertoe::Record>()?.into());
///
/// assert_eq!((totals.games(), totals.unfinished, totals.rejected), (1, 1, 1));
/// # Ok::<(), supertoe::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The games that X won.
    pub x: u64,
    /// The games that O won.
    pub o: u64,
    /// The drawn games.
    pub draw: u64,
    /// The games without a result.
    pub unfinished: u64,
    /// The malformed records.
    pub invalid: u64,
    /// The moves that were played.
    pub played: u64,
    /// The moves that were rejected.
    pub rejected: u64,
    /// The games with at least one of those.
    pub games_with_rejections: u64,
    /// The games that were won or drawn only by a stated result.
    pub off_board: u64,
}

impl Totals {
    /// Adds a game.
    #[inline]
    pub fn count(&mut self, game: &Game<'_>) {
        let (result, report) = (game.result(), game.report());
        self.x += u64::from(result == Some(Outcome::Won(Player::X)));
        self.o += u64::from(result == Some(Outcome::Won(Player::O)));
        self.draw += u64::from(result == Some(Outcome::Drawn));
        self.unfinished += u64::from(result.is_none());
        self.off_board += u64::from(result != report.outcome);
        self.played += report.played as u64;
        self.rejected += report.rejected.len() as u64;
        self.games_with_rejections += u64::from(!report.rejected.is_empty());
    }

    /// All games, invalid ones included.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.x + self.o + self.draw + self.unfinished + self.invalid
    }

    /// Every figure with its key in JSON and TSV.
    pub(super) fn keyed(&self) -> [(&'static str, u64); 10] {
        [
            ("games", self.games()),
            ("x", self.x),
            ("o", self.o),
            ("draw", self.draw),
            ("unfinished", self.unfinished),
            ("invalid", self.invalid),
            ("played", self.played),
            ("rejected", self.rejected),
            ("games_with_rejections", self.games_with_rejections),
            ("off_board", self.off_board),
        ]
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.x += more.x;
        self.o += more.o;
        self.draw += more.draw;
        self.unfinished += more.unfinished;
        self.invalid += more.invalid;
        self.played += more.played;
        self.rejected += more.rejected;
        self.games_with_rejections += more.games_with_rejections;
        self.off_board += more.off_board;
    }
}
