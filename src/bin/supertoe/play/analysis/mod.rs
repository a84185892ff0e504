//! `supertoe analyze`, and the verdicts that other commands show too.

mod command;
mod each;
mod run;

pub use command::AnalyzeArgs;
pub use run::{check, lessons, report, run, search};
pub use supertoe::analysis::{DEFAULT_MS, DEFAULT_SEED};
