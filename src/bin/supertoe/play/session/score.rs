//! The rounds that each side has won.

use std::cmp::Ordering;
use std::fmt;

use supertoe::{Outcome, Player};

use super::seats::Seats;

pub struct Score {
    pub seats: Seats,
    outcomes: Vec<Outcome>,
}

impl Score {
    pub fn new(seats: Seats) -> Self {
        Self { seats, outcomes: Vec::new() }
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    /// A side, and against the computer also who plays it.
    pub fn name(&self, player: Player) -> String {
        match self.seats.computer {
            None => player.to_string(),
            Some(side) if side == player => format!("{player} (the computer)"),
            Some(_) => format!("{player} (you)"),
        }
    }

    /// The rounds that each side has won so far.
    pub fn tally(&self) -> String {
        let [x, o] = self.wins();
        format!("X {x}, O {o}, drawn {}", self.count(Outcome::Drawn))
    }

    /// The same, with who plays each side.
    pub fn named_tally(&self) -> String {
        let ([x, o], drawn) = (self.wins(), self.count(Outcome::Drawn));
        format!("{} {x}, {} {o}, drawn {drawn}", self.name(Player::X), self.name(Player::O))
    }

    fn wins(&self) -> [usize; 2] {
        [Player::X, Player::O].map(|player| self.count(Outcome::Won(player)))
    }

    fn count(&self, outcome: Outcome) -> usize {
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
            Ordering::Greater => write!(f, "\n{} won more rounds.", self.name(Player::X)),
            Ordering::Less => write!(f, "\n{} won more rounds.", self.name(Player::O)),
            Ordering::Equal => write!(f, "\nThe match is level."),
        }
    }
}
