//! The packed position of a flat board, and what follows from it without a search.

mod blocks;
mod forks;
mod layout;
mod perft;
mod pruning;
mod windows;

pub(super) use forks::{Defences, defences};
pub(super) use perft::perft;
pub(super) use windows::{Potential, Windows};
