//! `supertoe completions`.

use clap_complete::Shell;

use crate::terminal::console;
use crate::terminal::failure::{Exit, Failure};

#[derive(Debug, clap::Args)]
pub struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut cli: clap::Command) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "supertoe", &mut script);
        console::print(&script)?;
        Ok(Exit::Done)
    }
}
