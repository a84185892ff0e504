//! The protocols by which programs play. Each has a file with both its ends. The engine's end works
//! through an [`Engine`], and the manager's through a [`Link`](link::Link) to a program.

mod clock;
mod codingame;
mod engine;
mod forfeit;
mod gomocup;
mod interface;
mod link;
mod moves;
mod remote;
mod ugi;

pub use engine::{Engine, Output};
pub use forfeit::{Cause, Forfeit, NoMove};
pub use interface::Protocol;
pub use link::TimeControl;
pub use remote::Remote;

/// All of them. A match takes its variant from the first that one of its players speaks.
pub const LIST: &[&dyn Protocol] = &[&codingame::CodinGame, &gomocup::Gomocup, &ugi::Ugi];

/// Their names, for a sentence.
pub fn names() -> String {
    LIST.iter().map(|protocol| protocol.name()).collect::<Vec<_>>().join(", ")
}
