//! The one way to run another program: with a time limit, capped output and a clean end.
//!
//! It is no sandbox. The program can do whatever the user can.

mod capture;
mod conversation;
mod launcher;
mod log;
mod outbox;
mod program;
mod stopwatch;
mod strays;
mod tree;

pub use conversation::{Conversation, Silence};
pub use launcher::{Ending, Launcher, Output};
pub use log::Log;
pub use program::{Program, Template};
pub use stopwatch::Stopwatch;
