//! What a search that only estimates finds out.

use crate::search::parameters::MAX_CHANCES;

/// Is called with the estimate and the nodes so far, each time that a search has gone deeper.
pub(crate) type OnDepth<'a, M> = &'a mut dyn FnMut(Estimate<M>, u64);

/// How a position seems to stand for the side to move, with moves of type `M`.
#[derive(Clone, Debug)]
pub(crate) struct Estimate<M> {
    /// The best move, then those that are expected to follow.
    pub(crate) line: Vec<M>,
    pub(crate) chances: f64,
    /// The plies that alpha-beta has completed, or how often the visits to a tree have doubled.
    pub(crate) depth: u32,
}

impl<M> Estimate<M> {
    /// The same estimate, with its moves in another numbering.
    pub(crate) fn map<N>(self, convert: impl FnMut(M) -> N) -> Estimate<N> {
        let Self { line, chances, depth } = self;
        Estimate { line: line.into_iter().map(convert).collect(), chances, depth }
    }
}

/// The chances that have this `logit`, kept short of certainty.
pub(super) fn chances_of(logit: f64) -> f64 {
    (1.0 / (1.0 + (-logit).exp())).clamp(1.0 - MAX_CHANCES, MAX_CHANCES)
}
