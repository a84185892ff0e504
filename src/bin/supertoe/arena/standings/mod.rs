//! `supertoe standings`, and the table that it shares with `match`.

mod census;
mod command;
mod report;

pub use census::MATCH_COMMENT;
pub use command::StandingsArgs;
pub use report::text;
