//! `supertoe analyze`, and the verdicts that other commands show too.

mod command;
mod each;
mod run;

pub use command::AnalyzeArgs;
pub use run::{DEFAULT_MS, DEFAULT_SEED, check, lessons, report, run, search};
