//! A program as the user names it.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{io, iter};

use crate::system::shell::{self, Shell};

/// What stands for a path in a [`Template`].
const HOLE: &str = "{}";

/// A file to run, and its first arguments.
#[derive(Clone, Debug)]
pub struct Program {
    file: OsString,
    arguments: Vec<OsString>,
    /// Where it starts, unless that is our folder.
    folder: Option<PathBuf>,
}

impl Program {
    /// An existing file, or else words as a shell would split them. No shell is run.
    pub fn parse(text: &OsStr) -> io::Result<Self> {
        if Path::new(text).is_file() {
            return Ok(Self { file: off_the_path(text), arguments: Vec::new(), folder: None });
        }
        let unsplit = || io::Error::other("it is no file, and its quotes don't match");
        let words = text.to_str().and_then(|text| Shell::NATIVE.split(text)).ok_or_else(unsplit)?;
        let mut words = words.into_iter().map(OsString::from);
        let file = words.next().ok_or_else(|| io::Error::other("the command is empty"))?;
        Ok(Self { file, arguments: words.collect(), folder: None })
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
fn off_the_path(file: &OsStr) -> OsString {
    if is_bare(file) { Path::new(".").join(file).into() } else { file.into() }
}

fn is_bare(file: &OsStr) -> bool {
    Path::new(file).parent() == Some(Path::new(""))
}

/// A command in which `{}` stands for a path. It is split into words before the path goes in, so
/// the path may hold spaces and quotes.
#[derive(Clone, Debug)]
pub struct Template {
    file: String,
    arguments: Vec<String>,
}

impl Template {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let mut words = Shell::NATIVE.split(text).ok_or("its quotes don't match")?.into_iter();
        Ok(Self { file: words.next().ok_or("the command is empty")?, arguments: words.collect() })
    }

    pub fn has_hole(&self) -> bool {
        iter::once(&self.file).chain(&self.arguments).any(|word| word.contains(HOLE))
    }

    /// The program for `path`.
    pub fn fill(&self, path: &Path) -> Program {
        let path = shell::operand(path);
        let with_path = |word: &String| {
            word.split(HOLE).map(OsStr::new).collect::<Vec<_>>().join(path.as_os_str())
        };
        let file = with_path(&self.file);
        let file = if self.file.contains(HOLE) { off_the_path(&file) } else { file };
        Program { file, arguments: self.arguments.iter().map(with_path).collect(), folder: None }
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_and_is_never_an_option_or_a_command() {
        for (template, path, command) in [
            ("run {}/a --out={}", "b c", "run 'b c/a' '--out=b c'"),
            ("python3 {}", "-c", "python3 ./-c"),
            ("{}", "sort", "./sort"),
            ("cat {}", "{}\"", "cat '{}\"'"),
        ] {
            let program = Template::parse(template).unwrap().fill(Path::new(path));
            assert_eq!(program.command_line(None), command);
        }
    }
}
