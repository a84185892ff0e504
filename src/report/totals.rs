//! The figures that `--summary` prints.

use std::ops::AddAssign;

use supertoe::{Outcome, Player, Report};

/// Counts over any number of games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub x: u64,
    pub o: u64,
    pub draw: u64,
    pub unfinished: u64,
    pub invalid: u64,
    pub played: u64,
    pub rejected: u64,
    pub games_with_rejections: u64,
}

impl Totals {
    pub fn count(&mut self, report: &Report) {
        self.x += u64::from(report.outcome == Some(Outcome::Won(Player::X)));
        self.o += u64::from(report.outcome == Some(Outcome::Won(Player::O)));
        self.draw += u64::from(report.outcome == Some(Outcome::Drawn));
        self.unfinished += u64::from(report.outcome.is_none());
        self.played += report.played as u64;
        self.rejected += report.rejected.len() as u64;
        self.games_with_rejections += u64::from(!report.rejected.is_empty());
    }

    /// All games, invalid ones included.
    pub fn games(&self) -> u64 {
        self.x + self.o + self.draw + self.unfinished + self.invalid
    }

    /// Every figure with its key in JSON and TSV.
    pub(super) fn keyed(&self) -> [(&'static str, u64); 9] {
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
    }
}
