//! A program as the user names it.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{io, iter};

use super::sandbox::Sandbox;
use crate::system::shell::Shell;

/// A file to run, and its first arguments.
#[derive(Clone, Debug)]
pub struct Program {
    file: OsString,
    arguments: Vec<OsString>,
    /// Where it starts, unless that is our folder.
    folder: Option<PathBuf>,
    pub(super) sandbox: Option<Arc<Sandbox>>,
}

impl Program {
    pub fn new(
        file: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { file: file.into(), arguments, folder: None, sandbox: None }
    }

    /// An existing file, or else words as a shell would split them. No shell is run.
    pub fn parse(text: &OsStr) -> io::Result<Self> {
        if Path::new(text).is_file() {
            return Ok(Self::new(off_the_path(text), iter::empty::<OsString>()));
        }
        let unsplit = || io::Error::other("it is no file, and its quotes don't match");
        let words = text.to_str().and_then(|text| Shell::NATIVE.split(text)).ok_or_else(unsplit)?;
        let mut words = words.into_iter();
        let file = words.next().ok_or_else(|| io::Error::other("the command is empty"))?;
        Ok(Self::new(file, words))
    }

    /// Has it start in `folder`. It is still found from ours, and so is an argument such as a script
    /// that names a file here and none there.
    pub fn start_in(&mut self, folder: &Path) -> io::Result<()> {
        folder.read_dir()?;
        if !is_bare(&self.file) {
            self.file = path::absolute(&self.file)?.into();
        }
        for argument in &mut self.arguments {
            if Path::new(argument).is_file() && !folder.join(&argument).exists() {
                *argument = path::absolute(&argument)?.into();
            }
        }
        self.folder = Some(folder.components().collect());
        Ok(())
    }

    /// The same program, to start in `folder`, and in a `sandbox` if there is one.
    pub fn placed(self, folder: &Path, sandbox: Option<Arc<Sandbox>>) -> Self {
        // Systems differ on where a relative path is found from, once the folder is another.
        let file = if is_bare(&self.file) { self.file } else { folder.join(self.file).into() };
        Self { file, folder: Some(folder.into()), sandbox, ..self }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.file);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The command that runs it with `argument`, to be pasted into a shell.
    pub fn command_line(&self, argument: Option<&str>) -> String {
        let words = iter::once(&self.file).chain(&self.arguments);
        Shell::NATIVE.join(words.map(|word| word.to_string_lossy()).chain(argument.map(Into::into)))
    }
}

/// The name of a `file` in a form that is not looked for on the PATH, as a bare name would be.
pub(super) fn off_the_path(file: &OsStr) -> OsString {
    if is_bare(file) { Path::new(".").join(file).into() } else { file.into() }
}

pub(super) fn is_bare(file: &OsStr) -> bool {
    Path::new(file).parent() == Some(Path::new(""))
}
