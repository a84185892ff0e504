//! `supertoe analyze`, and the verdicts that other commands show too.

mod command;
mod each;
mod json;
mod run;
mod summary;
mod text;

pub use command::AnalyzeArgs;
pub use run::{DEFAULT_MS, DEFAULT_SEED, check, run};
pub use text::{candidate_cell, cell, conclusion, mark, report};
