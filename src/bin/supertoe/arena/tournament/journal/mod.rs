//! The file of a match's games, from which the match can be resumed.

mod claim;
mod file;
mod identity;
mod scan;

pub use file::Journal;
