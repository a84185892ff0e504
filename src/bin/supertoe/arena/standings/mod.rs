//! `supertoe standings`, and the ranking that it shares with `match`.

mod census;
mod command;
mod ranking;
mod report;

pub use census::MATCH_COMMENT;
pub use command::StandingsArgs;
pub use ranking::{Score, Scoreboard};
pub use report::text;
