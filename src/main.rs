//! The `supertoe` command. The game itself is in the library; the modules here read files and
//! turn results into text, and only `cli` touches the terminal.

mod analysis;
mod archive;
mod batch;
mod cli;
mod escape;
mod input;
mod picture;
mod report;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run(&std::env::args_os().collect::<Vec<_>>()).into()
}
