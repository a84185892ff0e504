//! The commands. This is the only place that knows of stdin, stdout, stderr and colour.

mod analyze;
mod args;
mod batch;
mod best;
mod completions;
mod computer;
mod console;
mod diagnostic;
mod failure;
mod game;
mod generate;
mod judge;
mod man;
mod notes;
mod options;
mod paint;
mod play;
mod progress;
mod replay;
mod show;
mod start;

use std::ffi::OsString;

use args::{Cli, Command};
use console::Console;
use failure::{Exit, Failure};

/// Runs the command that `arguments` ask for, and reports its failure if it fails.
pub fn run(arguments: &[OsString]) -> Exit {
    let (console, result) = match Cli::read(arguments) {
        Ok(cli) => {
            let console = Console::new(cli.color);
            (console, dispatch(cli, console))
        }
        Err(message) => {
            let console = Console::new(args::find_color(arguments));
            (console, console.relay(&message))
        }
    };
    result.unwrap_or_else(|failure| failure.report(console))
}

fn dispatch(cli: Cli, console: Console) -> Result<Exit, Failure> {
    let variant = cli.variant.unwrap_or_default();
    match cli.command {
        None => cli.judge.run(variant, console),
        Some(Command::Batch(command)) => command.run(variant, console),
        Some(Command::Generate(command)) => command.run(variant, console),
        Some(Command::Show(command)) => command.run(variant, console),
        Some(Command::Replay(command)) => command.run(variant, console),
        Some(Command::Play(command)) => command.run(cli.variant, console),
        Some(Command::Best(command)) => command.run(variant, console),
        Some(Command::Analyze(command)) => command.run(variant, console),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Man) => man::run(),
    }
}
