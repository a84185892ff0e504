//! Computer players.
//!
//! ```
//! use supertoe::Position;
//! use supertoe::opponent::{Classic, Opponent, Random};
//!
//! let mut position = Position::new("4x4".parse()?, 1)?;
//! let mut players: [Box<dyn Opponent>; 2] = [Box::new(Classic::new(1)), Box::new(Random::new(2))];
//! while position.outcome().is_none() {
//!     position.play(players[0].choose(&position)?.square)?;
//!     players.reverse();
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classic;
mod random;
mod strong;

use crate::{Outcome, Player, Position, Square};
pub use classic::Classic;
pub use random::Random;
pub use strong::Strong;

/// Something that picks moves.
pub trait Opponent {
    /// Tells whether this opponent plays the kind of game that `position` belongs to.
    ///
    /// # Errors
    ///
    /// Gives the reason if it does not.
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        let _ = position;
        Ok(())
    }

    /// Picks a legal move for the side to move.
    ///
    /// # Errors
    ///
    /// Fails if the game is decided, or is not one that it [`accepts`](Self::accepts).
    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal>;
}

/// A move, and what is known of the position that it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub square: Square,
    /// The position's value for the side to move, if it is proven. The move then keeps it.
    pub value: Option<Value>,
    /// The score that the side to move can expect, from 0 for a loss to 1 for a win, if the
    /// opponent makes an estimate.
    pub chances: Option<f64>,
}

impl Choice {
    /// A move that comes with no claim about the position.
    #[must_use]
    pub const fn new(square: Square) -> Self {
        Self { square, value: None, chances: None }
    }
}

/// What a player gets if both sides play perfectly. Better values are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// Why an opponent has no move to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game is won or drawn.
    #[error("the game is already decided")]
    Decided,
    /// The board is nested.
    #[error("it plays on flat boards only")]
    FlatOnly,
    /// The board has more levels than this.
    #[error("it plays on nested boards only to depth {0}")]
    DeeperThan(usize),
}

/// Checks that `opponent` can be asked for a move.
fn expect_move(opponent: &impl Opponent, position: &Position) -> Result<(), Refusal> {
    opponent.accepts(position)?;
    if position.outcome().is_some() { Err(Refusal::Decided) } else { Ok(()) }
}
