//! The commands for bot authors, and the protocols by which programs play.

mod builtin;
mod engine;
mod perft;
pub mod player;
pub mod protocol;
mod standings;
mod tournament;

pub use engine::{EngineArgs, imply_engine};
pub use perft::PerftArgs;
pub use standings::StandingsArgs;
pub use tournament::MatchArgs;
