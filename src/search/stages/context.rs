//! What the stages of one move's search are given, and what they give back.

use crate::rng::Rng;
use crate::rules::Square;
use crate::search::estimate::{Estimate, OnDepth};
use crate::search::limits::Budget;
use crate::search::proof::{Proof, Prover};

pub(crate) struct Context<'a> {
    pub(crate) budget: &'a mut Budget,
    pub(crate) prover: &'a mut Prover,
    pub(crate) rng: &'a mut Rng,
    pub(crate) on_depth: OnDepth<'a, Square>,
}

/// How a position stands for the side to move.
pub(crate) enum Finding {
    Proven(Proof<Square>),
    Estimated(Estimate<Square>),
}

impl Finding {
    /// The best move, then those that are expected to follow.
    pub(crate) fn line(&self) -> &[Square] {
        match self {
            Self::Proven(proof) => proof.line(),
            Self::Estimated(estimate) => &estimate.line,
        }
    }
}
