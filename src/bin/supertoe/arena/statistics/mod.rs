//! What games say about their players' strength, in logistic Elo.

mod elo;
mod pairs;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;

pub use elo::{elo, rounded};
pub use pairs::{Interval, Pairs};
pub use ratings::{Encounter, Rating, rate};
pub use sprt::{Sprt, Verdict};
