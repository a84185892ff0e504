//! `supertoe analyze`, and the verdicts that other commands show too.

mod command;
mod each;
mod json;
mod lessons;
mod run;
mod summary;
mod text;

pub use command::AnalyzeArgs;
pub use lessons::{CANDIDATES, Lessons};
pub use run::{DEFAULT_MS, DEFAULT_SEED, check, run, search};
pub use text::{candidate_cell, lettered, report};
