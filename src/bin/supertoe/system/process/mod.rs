//! The one way to run another program: with a time limit, capped output and a clean end.
//!
//! The program can do whatever the user can, unless it is given a [`Sandbox`].

mod capture;
mod conversation;
mod launcher;
mod log;
mod outbox;
mod program;
mod sandbox;
mod stopwatch;
mod strays;
mod template;
mod tree;

pub use conversation::{Conversation, Silence};
pub use launcher::{Ending, Launcher, Output};
pub use log::Log;
pub use program::Program;
pub use sandbox::{Grants, Sandbox};
pub use stopwatch::Stopwatch;
pub use template::Template;
