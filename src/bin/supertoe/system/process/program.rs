//! A program as the user names it.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::Command;

use crate::system::terminal::prose::shell_word;

/// A file to run, and its first arguments.
#[derive(Clone, Debug)]
pub struct Program {
    file: OsString,
    arguments: Vec<String>,
}

impl Program {
    /// An existing file, or else words as a shell would split them. No shell is run.
    pub fn parse(text: &OsStr) -> io::Result<Self> {
        let path = Path::new(text);
        if path.is_file() {
            // A bare name would be looked for on the PATH.
            let is_bare = path.parent() == Some(Path::new(""));
            let file = if is_bare { Path::new(".").join(path).into() } else { text.into() };
            return Ok(Self { file, arguments: Vec::new() });
        }
        let words = text.to_str().and_then(shlex::split);
        let mut words =
            words.ok_or_else(|| io::Error::other("it is no file, and its quotes don't match"))?;
        if words.is_empty() {
            return Err(io::Error::other("the command is empty"));
        }
        Ok(Self { file: words.remove(0).into(), arguments: words })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.file);
        command.args(&self.arguments);
        command
    }

    /// The command that runs it with `argument`, to be pasted into a shell.
    pub fn command_line(&self, argument: Option<&str>) -> String {
        let file = self.file.to_string_lossy();
        let words =
            [&*file].into_iter().chain(self.arguments.iter().map(String::as_str)).chain(argument);
        words.map(shell_word).collect::<Vec<_>>().join(" ")
    }
}
