//! How a command ends: what it says last, and its exit code.

use std::io::ErrorKind;

use supertoe::escape;

use super::console::{Console, StdoutError};
use super::diagnostic::Diagnostic;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// A record, or a program that was graded, is at fault.
    Failed = 1,
    /// Wrong usage, or a file that can't be read or written.
    Trouble = 2,
    Interrupted = 130,
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The reader of stdout went away, as `head` does. That is no error.
    ClosedPipe,
    /// A person has asked to stop, or their input has ended.
    Quit,
    /// Ctrl-C was pressed.
    Interrupted,
    Malformed(Box<Diagnostic>),
    /// The record is well formed, but the question makes no sense for it.
    Unanswerable(anyhow::Error),
    /// Wrong usage, or a file that can't be read or written.
    Trouble(anyhow::Error),
}

impl Failure {
    /// The earlier failure of some work and of writing its result. A failure to write outranks
    /// quitting.
    pub fn first(worked: Result<(), Self>, written: Result<(), Self>) -> Result<(), Self> {
        if matches!(worked, Err(Self::Quit)) { written.and(worked) } else { worked.and(written) }
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self, console: Console) -> Exit {
        match self {
            Self::ClosedPipe | Self::Quit => Exit::Done,
            Self::Interrupted => Exit::Interrupted,
            Self::Malformed(diagnostic) => {
                console.err(diagnostic);
                Exit::Failed
            }
            Self::Unanswerable(error) => {
                console.error(error);
                Exit::Failed
            }
            Self::Trouble(error) => {
                console.error(escape::controls(&format!("{error:#}")));
                Exit::Trouble
            }
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Trouble(error)
    }
}

impl From<StdoutError> for Failure {
    fn from(error: StdoutError) -> Self {
        match error.0.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Trouble(error.into()),
        }
    }
}
