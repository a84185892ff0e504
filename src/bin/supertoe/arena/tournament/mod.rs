//! `supertoe match`: pairs of games between programs, and their results.

mod command;
mod game;
mod json;
mod openings;
mod plan;
mod report;
mod results;
mod runner;

pub use command::MatchArgs;
