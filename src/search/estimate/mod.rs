//! What is likely: the half of the search that rates the moves which no proof has settled.

pub(super) mod flat;
pub(super) mod nested;
mod result;
#[cfg(feature = "training")]
pub mod training;
mod weights;

pub(super) use nested::SearchTree;
pub(super) use result::{Estimate, OnDepth};
