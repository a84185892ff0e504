//! The rounds that each side has won.

use std::cmp::Ordering;
use std::fmt;

use supertoe::{Outcome, Player};

pub struct Score {
    /// The computer's side, unless two people play.
    computer: Option<Player>,
    outcomes: Vec<Outcome>,
}

impl Score {
    pub fn new(computer: Option<Player>) -> Self {
        Self { computer, outcomes: Vec::new() }
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    /// A side, and against the computer also who plays it.
    pub fn name(&self, player: Player) -> String {
        match self.computer {
            None => player.to_string(),
            Some(side) if side == player => format!("{player} (the computer)"),
            Some(_) => format!("{player} (you)"),
        }
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.outcomes.iter().filter(|&&other| other == outcome).count()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, o] = [Player::X, Player::O].map(|player| self.count(Outcome::Won(player)));
        writeln!(f, "Score: X {x}, O {o}, drawn {}.", self.count(Outcome::Drawn))?;
        match x.cmp(&o) {
            Ordering::Greater => write!(f, "{} won more rounds.", self.name(Player::X)),
            Ordering::Less => write!(f, "{} won more rounds.", self.name(Player::O)),
            Ordering::Equal => write!(f, "The match is level."),
        }
    }
}
