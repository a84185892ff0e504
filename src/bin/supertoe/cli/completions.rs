//! `supertoe completions`.

use clap_complete::Shell;

use crate::system::terminal::{Exit, Failure, console};

#[derive(Debug, clap::Args)]
pub struct CompletionsArgs {
    /// The shell that will load the script
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(&self, cli: &clap::Command) -> Result<Exit, Failure> {
        // With the moves as a positional, zsh would take every command's name for them. There is
        // nothing to complete in moves, so they are left out.
        let options = cli.get_arguments().filter(|argument| !argument.is_positional()).cloned();
        let mut cli = clap::Command::new("supertoe")
            .version(env!("CARGO_PKG_VERSION"))
            .args(options)
            .subcommands(cli.get_subcommands().cloned());
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "supertoe", &mut script);
        console::print(&script)?;
        Ok(Exit::Done)
    }
}
