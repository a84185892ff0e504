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

mod builtin;
mod classic;
mod handicapped;
mod random;
mod strong;

use std::io;

use crate::game::Position;
pub use crate::game::Value;
use crate::rules::Square;
pub use crate::search::Limits;
use crate::search::MAX_DEPTH;
pub use builtin::Builtin;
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

    /// Picks a move within `limits`, and tells how it expects the game to go on. An opponent that
    /// does not search can leave this as it is: it then passes on what it would
    /// [`choose`](Self::choose).
    ///
    /// ```
    /// use supertoe::opponent::{Limits, Opponent, Strong};
    /// use supertoe::{Position, Record};
    ///
    /// let position = Position::from(&"3x3: a3 b3".parse::<Record>()?);
    /// let reply = Strong::new(1).reply(&position, &Limits::new().nodes(10_000))?;
    ///
    /// assert_eq!(reply.principal_variation[0], reply.choice.square);
    /// assert_eq!(reply.principal_variation.len(), 5, "X wins with its third move");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as `choose` does, or if the opponent is another program and can't be reached.
    fn reply(&mut self, position: &Position, limits: &Limits) -> Result<Reply, ReplyError> {
        let _ = limits;
        Ok(self.choose(position)?.into())
    }

    /// As [`reply`](Self::reply), and calls `report` with the best reply so far whenever the search
    /// has gone deeper. Such a search is fit to be [stopped](Limits::stop_when) long before its
    /// time is up.
    ///
    /// ```
    /// use supertoe::opponent::{Limits, Opponent, Strong};
    ///
    /// let (position, mut nodes) = (supertoe::Variant::ULTIMATE.into(), Vec::new());
    /// let limits = Limits::new().nodes(1000);
    /// Strong::new(1).reply_with_progress(&position, &limits, &mut |reply| nodes.push(reply.nodes))?;
    /// assert!(nodes.len() > 1 && nodes.is_sorted());
    /// # Ok::<(), supertoe::opponent::ReplyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as `reply` does.
    fn reply_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Reply),
    ) -> Result<Reply, ReplyError> {
        let _ = report;
        self.reply(position, limits)
    }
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

/// A choice, with the search behind it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// The move, and what is known of the position.
    pub choice: Choice,
    /// The moves that it expects of both sides, starting with the one that it chose.
    pub principal_variation: Vec<Square>,
    /// How many positions it searched or games it played out.
    pub nodes: u64,
    /// In a won or lost position, the winner's moves to the end if both sides play their best. It is
    /// given only if it is proven, which can take much longer than proving the value.
    pub distance: Option<u16>,
    /// The next best moves, best first, if the limits asked for [candidates](Limits::candidates).
    pub alternatives: Vec<Candidate>,
}

impl Reply {
    /// The move that was chosen, and then its alternatives.
    ///
    /// ```
    /// use supertoe::opponent::{Limits, Opponent, Strong, Value};
    /// use supertoe::{Position, Record};
    ///
    /// let position = Position::from(&"3x3: a3".parse::<Record>()?);
    /// let reply = Strong::new(1).reply(&position, &Limits::new().nodes(10_000).candidates(2))?;
    ///
    /// let values: Vec<_> = reply.candidates().map(|candidate| candidate.value).collect();
    /// assert_eq!(values, [Some(Value::Draw), Some(Value::Loss)], "only the centre holds");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let (Choice { square, value, chances }, distance) = (self.choice, self.distance);
        let line = self.principal_variation.clone();
        let chosen = Candidate { square, value, chances, distance, line };
        std::iter::once(chosen).chain(self.alternatives.iter().cloned())
    }
}

/// A move that a search has rated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub square: Square,
    /// Its value for the side that makes it, if that is proven.
    pub value: Option<Value>,
    /// The score that this side can expect after it, from 0 to 1, if the opponent makes an estimate.
    pub chances: Option<f64>,
    /// The winner's moves to the end if it is played, where that is [proven](Reply::distance).
    pub distance: Option<u16>,
    /// The moves that are expected of both sides, starting with this one.
    pub line: Vec<Square>,
}

/// The reply of an opponent that did not search.
impl From<Choice> for Reply {
    fn from(choice: Choice) -> Self {
        let (principal_variation, alternatives) = (vec![choice.square], Vec::new());
        Self { choice, principal_variation, nodes: 0, distance: None, alternatives }
    }
}

/// Why an opponent gave no [`Reply`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// It has no move to give.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// It could not be asked, or its answer could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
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

/// Checks that the search takes the game of `position`.
fn expect_searchable(position: &Position) -> Result<(), Refusal> {
    if position.depth() > MAX_DEPTH { Err(Refusal::DeeperThan(MAX_DEPTH)) } else { Ok(()) }
}
