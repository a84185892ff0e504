//! The `supertoe` command. The game, its files and its reports are in the library; this side has
//! the command line, the terminal, threads and exit codes.

mod archive;
mod batch;
mod commands;
mod contestant;
mod convert;
mod engine;
mod grade;
mod lines;
mod options;
mod page;
mod play;
mod process;
mod protocol;
mod terminal;
mod tournament;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run(&std::env::args_os().collect::<Vec<_>>()).into()
}
