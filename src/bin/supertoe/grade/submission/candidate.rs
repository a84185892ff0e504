//! A program that is ready to run, and how it is shown to its author.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tempfile::TempDir;

use super::mishap::Mishap;
use crate::grade::response::Response;
use crate::system::process::{Output, Program};

pub struct Candidate {
    pub program: Program,
    /// The command that its author would type for it.
    shown: Program,
    /// Folders that mean nothing to its author, each with what stands for it in the program's output.
    aliases: Vec<(PathBuf, PathBuf)>,
    /// The private folder, which is removed when the last program that needs it is dropped.
    private: Option<Rc<TempDir>>,
}

impl From<Program> for Candidate {
    fn from(program: Program) -> Self {
        Self { shown: program.clone(), program, aliases: Vec::new(), private: None }
    }
}

impl Candidate {
    pub fn new(
        program: Program,
        shown: Program,
        aliases: &[(&Path, &Path)],
        private: &Rc<TempDir>,
    ) -> Self {
        let aliases =
            aliases.iter().map(|&(folder, alias)| (folder.into(), alias.into())).collect();
        Self { program, shown, aliases, private: Some(Rc::clone(private)) }
    }

    pub fn command_line(&self, argument: Option<&str>) -> String {
        self.shown.command_line(argument)
    }

    /// Why it could not be started.
    pub fn mishap(&self, error: &io::Error) -> Mishap {
        match self.private {
            Some(_) => Mishap::Start(format!("{}: {error}", self.command_line(None))),
            None => Mishap::of_start(error),
        }
    }

    pub fn response(&self, output: &Output) -> Response {
        Response::new(output, |text| {
            self.aliases.iter().fold(text, |text, (folder, alias)| {
                text.replace(&*folder.to_string_lossy(), &alias.to_string_lossy())
            })
        })
    }
}
