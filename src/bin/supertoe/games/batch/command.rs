//! `supertoe batch`.

use std::io;
use std::num::NonZeroUsize;

use supertoe::report::{Format, Writer};
use supertoe::{Variant, escape};

use super::collector::{Listener, Tally};
use super::judge::Options;
use super::workers;
use crate::cli::options::{self, FileArgs};
use crate::system::input;
use crate::system::signals::{self, Interrupt};
use crate::system::terminal::{Console, Exit, Failure, Progress, StdoutError, Unit, console};

#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    files: FileArgs,

    /// How to write the reports
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Name each game's first rejected move, and exit with 1 for any, or for a wrong stated result
    #[arg(long)]
    strict: bool,

    /// Print totals in place of the reports
    #[arg(long)]
    summary: bool,

    /// The most threads to use [default: one for each core, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl BatchArgs {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (format, parser) = (self.format, self.files.reading.parser(variant)?);
        let mut progress = Progress::new(Unit::Bytes, self.files.total_size());
        if !self.summary {
            progress = progress.beside_output();
            console::print_reports(format, Writer::header)?;
        }
        let options = Options {
            parser: parser.clone(),
            format: (!self.summary).then_some(format),
            strict: self.strict,
        };
        // Reports are printed as they come, so only totals need saving from Ctrl-C.
        let catch = || Interrupt::catch(signals::CTRL_C, signals::die_of_ctrl_c);
        let interrupt = self.summary.then(catch).transpose()?.unwrap_or_default();

        let files = self.files.open(parser, progress.clone());
        let printer = Printer(console, progress.clone());
        let result = workers::run(files, &options, self.threads, &interrupt, printer);
        progress.clear();
        let Tally { totals, fails_strict, last_note, unreadable_files } =
            result.map_err(StdoutError)?;

        if self.summary {
            console::print_reports(format, |out| out.summary(&totals))?;
        }
        if let Some(note) = last_note {
            console.note(note);
        }
        Ok(if interrupt.is_set() {
            console.note("interrupted: these totals are partial, for the games judged so far");
            signals::die_of_ctrl_c();
            Exit::Interrupted
        } else if unreadable_files > 0 {
            Exit::Trouble
        } else if totals.invalid > 0 || self.strict && fails_strict {
            Exit::Failed
        } else {
            Exit::Done
        })
    }
}

/// Writes reports to stdout, and everything else to stderr above the progress bar.
struct Printer(Console, Progress);

impl Listener for Printer {
    fn reports(&mut self, bytes: &[u8]) -> io::Result<()> {
        console::print(bytes).map_err(|StdoutError(error)| error)
    }

    fn fault(&mut self, message: &str) {
        self.1.suspend(|| self.0.err(message));
    }

    fn unreadable(&mut self, file: &str, error: &io::Error) {
        self.1.suspend(|| self.0.error(input::describe_unreadable(file, error)));
    }

    fn looks_like_one_game(&mut self, file: &str) {
        let (name, file) = (escape::controls(input::spoken(file)), escape::controls(file));
        self.1.suspend(|| {
            self.0.note(format_args!(
                "{name} looks like one game over several lines; to judge it as one, use \
                 `supertoe --file {file}` or `--whole-files`"
            ));
        });
    }
}
