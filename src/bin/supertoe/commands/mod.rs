//! The commands. Each has a file with its options and what it calls.

mod analyze;
mod batch;
mod best;
mod cli;
mod completions;
mod convert;
mod engine;
mod generate;
mod grade;
mod help;
mod judge;
mod man;
mod perft;
mod play;
mod replay;
mod show;
mod suggest;
mod tournament;

use std::ffi::OsString;

use anyhow::anyhow;
use clap::CommandFactory;

use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use cli::{Cli, Command};

/// Runs the command that `arguments` ask for, and reports its failure if it fails.
pub fn run(arguments: &[OsString]) -> Exit {
    let (console, result) = match Cli::read(arguments) {
        Ok(cli) => {
            let console = Console::new(cli.color);
            (console, dispatch(cli, console))
        }
        Err(message) => {
            let console = Console::new(cli::find_color(arguments));
            (console, relay(&message, console))
        }
    };
    result.unwrap_or_else(|failure| failure.report(console))
}

fn dispatch(cli: Cli, console: Console) -> Result<Exit, Failure> {
    let variant = cli.variant.unwrap_or_default();
    match cli.command {
        None => {
            let judged = cli.judge.run(variant, console);
            judged.map_err(|failure| reconsider(failure, cli.judge.first_word()))
        }
        Some(Command::Batch(command)) => command.run(variant, console),
        Some(Command::Convert(command)) => command.run(variant, console),
        Some(Command::Perft(command)) => command.run(variant, console),
        Some(Command::Generate(command)) => command.run(variant, console),
        Some(Command::Grade(command)) => command.run(console),
        Some(Command::Show(command)) => command.run(variant, console),
        Some(Command::Replay(command)) => command.run(variant, console),
        Some(Command::Play(command)) => command.run(cli.variant, console),
        Some(Command::Best(command)) => command.run(variant, console),
        Some(Command::Analyze(command)) => command.run(variant, console),
        Some(Command::Engine(command)) => command.run(cli.variant, console),
        Some(Command::Match(command)) => command.run(cli.variant, console),
        Some(Command::Completions(command)) => command.run(&Cli::command()),
        Some(Command::Man) => man::run(Cli::command()),
    }
}

/// A mistyped command arrives as moves, but it is wrong usage and not a bad record.
fn reconsider(failure: Failure, first_word: Option<&str>) -> Failure {
    let (mut diagnostic, word) = match (failure, first_word) {
        (Failure::Malformed(diagnostic), Some(word)) => (diagnostic, word),
        (failure, _) => return failure,
    };
    if let Some(message) = suggest::mistyped_command(Cli::command(), word) {
        return anyhow!(message).into();
    }
    if let Some(commands) = suggest::all_commands(&Cli::command(), word) {
        diagnostic.hint =
            Some(diagnostic.hint.map_or(String::new(), |hint| hint + "\n") + &commands);
    }
    Failure::Malformed(diagnostic)
}

/// Passes on what clap has to say: the help, the version or a usage error.
fn relay(message: &clap::Error, console: Console) -> Result<Exit, Failure> {
    let text = message.render().ansi().to_string();
    if message.use_stderr() {
        console.tell(text.trim_end());
        return Ok(Exit::Trouble);
    }
    console.say(text.trim_end())?;
    Ok(Exit::Done)
}
