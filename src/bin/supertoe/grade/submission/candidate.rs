//! A program that is ready to run, and how it is shown to its author.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use tempfile::TempDir;

use crate::grade::response::Response;
use crate::system::process::{Output, Program};

pub struct Candidate {
    pub program: Program,
    /// The command that its author would type for it.
    shown: Program,
    /// Folders that mean nothing to its author, each with what stands for it in the program's output.
    aliases: Vec<(PathBuf, PathBuf)>,
    /// The private folder, which is removed when the last program that needs it is dropped.
    _private: Option<Rc<TempDir>>,
}

impl From<Program> for Candidate {
    fn from(program: Program) -> Self {
        Self { shown: program.clone(), program, aliases: Vec::new(), _private: None }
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
        Self { program, shown, aliases, _private: Some(Rc::clone(private)) }
    }

    pub fn command_line(&self, argument: Option<&str>) -> String {
        self.shown.command_line(argument)
    }

    pub fn response(&self, output: &Output) -> Response {
        Response::new(output, |text| {
            self.aliases.iter().fold(text, |text, (folder, alias)| {
                text.replace(&*folder.to_string_lossy(), &alias.to_string_lossy())
            })
        })
    }
}
