//! The `supertoe` command. The game, its files and its reports are in the library; this side has
//! the command line, the terminal, threads and exit codes.

mod archive;
mod batch;
mod commands;
mod convert;
mod grade;
mod options;
mod play;
mod process;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run(&std::env::args_os().collect::<Vec<_>>()).into()
}
