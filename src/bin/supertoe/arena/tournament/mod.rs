//! `supertoe match`: pairs of games between programs, and their results.

mod command;
mod game;
mod journal;
mod json;
mod limits;
mod openings;
mod plan;
mod report;
mod results;
mod roster;
mod runner;

pub use command::MatchArgs;
