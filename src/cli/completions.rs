//! `supertoe completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use super::console;
use super::failure::{Exit, Failure};

#[derive(Debug, clap::Args)]
pub struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "supertoe", &mut script);
        console::print(&script).map(|()| Exit::Done)
    }
}
