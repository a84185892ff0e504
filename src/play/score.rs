//! The rounds that each side has won.

use std::cmp::Ordering;
use std::fmt;

use super::Seats;
use crate::rules::{Outcome, Player};

/// The rounds that each side has won.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Score {
    /// Who plays them.
    pub seats: Seats,
    outcomes: Vec<Outcome>,
}

impl Score {
    /// The score before the first round.
    #[must_use]
    pub fn new(seats: Seats) -> Self {
        Self { seats, outcomes: Vec::new() }
    }

    /// Counts a round.
    pub fn add(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    /// Whether no round has been counted.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    /// The rounds that each side has won so far.
    #[must_use]
    pub fn tally(&self) -> String {
        let [x, o] = self.wins();
        format!("X {x}, O {o}, drawn {}", self.count(Outcome::Drawn))
    }

    /// The same, with who plays each side.
    #[must_use]
    pub fn named_tally(&self) -> String {
        let ([x, o], drawn) = (self.wins(), self.count(Outcome::Drawn));
        format!(
            "{} {x}, {} {o}, drawn {drawn}",
            self.seats.name(Player::X),
            self.seats.name(Player::O)
        )
    }

    fn wins(&self) -> [usize; 2] {
        [Player::X, Player::O].map(|player| self.count(Outcome::Won(player)))
    }

    /// How many rounds had this `outcome`.
    #[must_use]
    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes.iter().filter(|&&other| other == outcome).count()
    }
}

/// The final score, and after more than one round who won the match.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, o] = self.wins();
        write!(f, "Score: {}.", self.tally())?;
        match x.cmp(&o) {
            _ if self.outcomes.len() == 1 => Ok(()),
            Ordering::Greater => write!(f, "\n{} won more rounds.", self.seats.name(Player::X)),
            Ordering::Less => write!(f, "\n{} won more rounds.", self.seats.name(Player::O)),
            Ordering::Equal => write!(f, "\nThe match is level."),
        }
    }
}
