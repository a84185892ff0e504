//! What the stages of one move's search share.

use super::limits::Budget;
use super::prover::Prover;
use crate::rng::Rng;

pub(super) struct Context<'a> {
    pub(super) budget: Budget,
    pub(super) prover: &'a mut Prover,
    pub(super) rng: &'a mut Rng,
}
