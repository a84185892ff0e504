//! Stdout and stderr, written without panicking, in colour where that is wanted.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};

use super::failure::{Exit, Failure};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

/// Writes results, which have no colour, to stdout at once.
pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    write_out(bytes).map_err(Failure::on_stdout)
}

/// As [`print()`], for a caller that knows nothing of exit codes.
pub fn write_out(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

/// Writes text that may have colours, and drops them unless they are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Console {
    color: anstream::ColorChoice,
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self { color }
    }

    /// Writes a line to stdout.
    pub fn say(self, text: impl Display) -> Result<(), Failure> {
        let mut stdout = AutoStream::new(io::stdout().lock(), self.color);
        let written = stdout.write_all(format!("{text}\n").as_bytes());
        written.and_then(|()| stdout.flush()).map_err(Failure::on_stdout)
    }

    /// Writes a line to stderr.
    pub fn tell(self, text: impl Display) {
        self.ask(&format!("{text}\n"));
    }

    /// Writes the start of a line to stderr. If that fails, there is nowhere left to say so.
    pub fn ask(self, text: &str) {
        let _ = AutoStream::new(io::stderr().lock(), self.color).write_all(text.as_bytes());
    }

    pub fn error(self, text: impl Display) {
        self.tell(format_args!("{ERROR}error{ERROR:#}: {text}"));
    }

    pub fn note(self, text: impl Display) {
        self.tell(format_args!("{NOTE}note{NOTE:#}: {text}"));
    }

    /// Passes on what clap has to say: the help, the version or a usage error.
    pub fn relay(self, message: &clap::Error) -> Result<Exit, Failure> {
        let text = message.render().ansi().to_string();
        if message.use_stderr() {
            self.tell(text.trim_end());
            Ok(Exit::Trouble)
        } else {
            self.say(text.trim_end()).map(|()| Exit::Done)
        }
    }
}
