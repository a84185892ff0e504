//! A program that is ready to run, and how it is shown to its author.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use tempfile::TempDir;

use super::mishap::Mishap;
use crate::grade::response::Response;
use crate::system::process::{Output, Program};
use crate::system::text::decode_output;

pub struct Candidate {
    pub program: Program,
    /// The command that its author would type for it.
    pub(super) shown: Program,
    /// Folders that mean nothing to its author, each with what stands for it in the program's output.
    pub(super) aliases: Vec<(PathBuf, PathBuf)>,
    /// The private folder, which is removed when the last program that needs it is dropped.
    pub(super) private: Option<Rc<TempDir>>,
}

impl From<Program> for Candidate {
    fn from(program: Program) -> Self {
        Self { shown: program.clone(), program, aliases: Vec::new(), private: None }
    }
}

impl Candidate {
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

    /// Decodes its `output`, and puts the aliases in place of their folders.
    pub fn response(&self, output: &Output) -> Response {
        let tidy = |text: String| {
            self.aliases.iter().fold(text, |text, (folder, alias)| {
                text.replace(&*folder.to_string_lossy(), &alias.to_string_lossy())
            })
        };
        let (stdout, is_utf16) = decode_output(&output.stdout);
        let (stderr, _) = decode_output(&output.stderr);
        Response { stdout: tidy(stdout), stderr: tidy(stderr), is_utf16, ending: output.ending }
    }
}
