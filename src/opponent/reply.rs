//! What an opponent answers.

use std::iter;

use crate::game::Value;
use crate::rules::Square;

/// An opponent's move, with the search behind it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// The move that it chose. A value there is the position's own.
    pub best: Candidate,
    /// The next best moves, best first, if the limits asked for [candidates](super::Limits::candidates).
    pub alternatives: Vec<Candidate>,
    /// How many positions it searched or games it played out.
    pub nodes: u64,
}

impl Reply {
    /// The move that was chosen, and then its alternatives.
    pub fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        iter::once(&self.best).chain(&self.alternatives)
    }
}

/// The reply of an opponent that did not search, and makes no claim about its move.
impl From<Square> for Reply {
    fn from(square: Square) -> Self {
        let best =
            Candidate { square, value: None, chances: None, distance: None, line: vec![square] };
        Self { best, alternatives: Vec::new(), nodes: 0 }
    }
}

/// A move that an opponent has rated.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub square: Square,
    /// Its value for the side that makes it, if that is proven.
    pub value: Option<Value>,
    /// The score that this side can expect after it, from 0 for a loss to 1 for a win, if the opponent
    /// makes an estimate.
    pub chances: Option<f64>,
    /// In a won or lost position, the winner's moves to the end if both sides play their best. It is
    /// given only if it is proven, which can take much longer than proving the value.
    pub distance: Option<u16>,
    /// The moves that are expected of both sides, starting with this one.
    pub line: Vec<Square>,
}
