//! `supertoe completions`.

use clap_complete::Shell;

use crate::system::terminal::{Exit, Failure, console};

pub fn run(shell: Shell, cli: &clap::Command) -> Result<Exit, Failure> {
    // With the moves as a positional, zsh would take every command's name for them. There is
    // nothing to complete in moves, so they are left out.
    let options = cli.get_arguments().filter(|argument| !argument.is_positional()).cloned();
    let mut cli = clap::Command::new("supertoe")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommands(cli.get_subcommands().cloned());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "supertoe", &mut script);
    console::print(&script)?;
    Ok(Exit::Done)
}
