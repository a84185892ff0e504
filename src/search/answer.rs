//! What a search finds out.

use super::parameters::MAX_CHANCES;
use crate::game::Value;

/// How a position stands for the side to move, with moves of type `M`.
#[derive(Clone, Debug)]
pub(crate) struct Answer<M> {
    /// The best move, then those that are expected to follow.
    pub(crate) principal_variation: Vec<M>,
    pub(crate) value: Option<Value>,
    pub(crate) chances: f64,
}

impl<M> Answer<M> {
    pub(super) fn proven(principal_variation: Vec<M>, value: Value) -> Self {
        Self { principal_variation, value: Some(value), chances: value.score() }
    }

    pub(super) fn estimated(principal_variation: Vec<M>, chances: f64) -> Self {
        Self { principal_variation, value: None, chances }
    }

    /// An estimate whose chances have this `logit`, short of certainty.
    pub(super) fn with_logit(principal_variation: Vec<M>, logit: f64) -> Self {
        let chances = 1.0 / (1.0 + (-logit).exp());
        Self::estimated(principal_variation, chances.clamp(1.0 - MAX_CHANCES, MAX_CHANCES))
    }

    /// The same estimate, with `weight` times the cube of its logit added to that logit.
    pub(super) fn sharpened(self, weight: f64) -> Self {
        let logit = (self.chances / (1.0 - self.chances)).ln();
        Self::with_logit(self.principal_variation, logit + weight * logit.powi(3))
    }

    pub(super) fn map<N>(self, convert: impl FnMut(M) -> N) -> Answer<N> {
        let Self { principal_variation: moves, value, chances } = self;
        Answer { principal_variation: moves.into_iter().map(convert).collect(), value, chances }
    }
}
