//! Stdout and stderr, written without panicking, in colour where that is wanted.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use supertoe::escape;
use supertoe::report::{Format, Writer};

use super::streams;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::BrightYellow.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

/// Stdout could not be written to.
#[derive(Debug, thiserror::Error)]
#[error("can't write to stdout")]
pub struct StdoutError(#[from] pub io::Error);

/// Writes results, which have no colour, to stdout at once.
pub fn print(bytes: &[u8]) -> Result<(), StdoutError> {
    let mut stdout = streams::stdout()?.lock();
    Ok(stdout.write_all(bytes).and_then(|()| stdout.flush())?)
}

/// Has `write` write results to stdout piece by piece, so that they need not be held.
pub fn print_with(
    write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>,
) -> Result<(), StdoutError> {
    let mut out = BufWriter::new(streams::stdout()?);
    Ok(write(&mut out).and_then(|()| out.flush())?)
}

/// Writes each of `values` to stdout as a line of JSON.
pub fn print_json(values: impl IntoIterator<Item = impl Serialize>) -> Result<(), StdoutError> {
    print_with(|out| values.into_iter().try_for_each(|value| escape::json_line(&value, &mut *out)))
}

/// Has `write` write reports to stdout.
pub fn print_reports(
    format: Format,
    write: impl FnOnce(&mut Writer<io::Stdout>) -> io::Result<()>,
) -> Result<(), StdoutError> {
    let mut writer = Writer::new(format, streams::stdout()?);
    Ok(write(&mut writer).and_then(|()| writer.flush())?)
}

/// Writes text that may have colours, and drops them unless they are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Console(pub anstream::ColorChoice);

impl Console {
    /// Whether stdout is to have colours.
    pub fn has_colour(self) -> bool {
        AutoStream::new(io::stdout(), self.0).current_choice() != anstream::ColorChoice::Never
    }

    /// Writes a line to stdout.
    pub fn out(self, text: impl Display) -> Result<(), StdoutError> {
        let mut stdout = AutoStream::new(streams::stdout()?.lock(), self.0);
        let written = stdout.write_all(format!("{text}\n").as_bytes());
        Ok(written.and_then(|()| stdout.flush())?)
    }

    /// Writes a line to stderr.
    pub fn err(self, text: impl Display) {
        self.prompt(&format!("{text}\n"));
    }

    /// Writes the start of a line to stderr. If that fails, there is nowhere left to say so.
    pub fn prompt(self, text: &str) {
        let _ = AutoStream::new(io::stderr().lock(), self.0).write_all(text.as_bytes());
    }

    pub fn error(self, text: impl Display) {
        self.err(format_args!("{ERROR}error{ERROR:#}: {text}"));
    }

    pub fn warning(self, text: impl Display) {
        self.err(format_args!("{WARNING}warning{WARNING:#}: {text}"));
    }

    pub fn note(self, text: impl Display) {
        self.err(format_args!("{NOTE}note{NOTE:#}: {text}"));
    }
}
