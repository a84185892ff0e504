//! The `supertoe` command. The game, its files and its reports are in the library.
//!
//! [`cli`] reads the command line. Each kind of user has a folder, where each command stands beside
//! the work that it does: [`games`], [`grade`], [`arena`] and [`play`]. All of them rest on
//! [`system`].

mod arena;
mod cli;
mod games;
mod grade;
mod play;
mod system;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(&std::env::args_os().collect::<Vec<_>>()) as u8)
}
