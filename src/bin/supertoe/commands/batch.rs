//! `supertoe batch`.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueHint;
use supertoe::records::Reader;
use supertoe::report::{Format, Writer};
use supertoe::{Variant, escape};

use crate::batch::{self, Listener, Options, Tally};
use crate::options;
use crate::options::input::{self, STDIN};
use crate::options::reading::ReadingArgs;
use crate::terminal::console::{self, Console, StdoutError};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::progress::{Progress, Unit};
use crate::terminal::prose::counted;
use crate::terminal::signals::{self, Interrupt};

#[derive(Debug, clap::Args)]
pub struct Batch {
    /// Lists with one game a line, tables, JSON Lines, SGF or psq, perhaps gzipped; - is stdin
    #[arg(value_name = "FILE", default_value = STDIN, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,

    /// How to write the reports
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Name each game's first rejected move, and exit with 1 for any, or for a wrong stated result
    #[arg(long)]
    strict: bool,

    /// Print totals in place of the reports
    #[arg(long)]
    summary: bool,

    /// Read each file as one game
    #[arg(long)]
    whole_files: bool,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Batch {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (format, parser) = (self.format, self.reading.parser(variant)?);
        let mut progress = Progress::new(Unit::Bytes, self.total_size());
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

        let meter = progress.clone();
        let files = self.files.into_iter().map(move |path| {
            let reader = input::open(&path)
                .map(|stream| self.reading.reader(Metered(stream, meter.clone()), &parser));
            let reader = if self.whole_files { reader.map(Reader::whole) } else { reader };
            (path.to_string_lossy().into_owned(), reader)
        });
        let printer = Printer(console, progress.clone());
        let result = batch::run(Box::new(files), &options, self.threads, &interrupt, printer);
        progress.clear();
        let Tally { totals, contradicted, faults_untold, unreadable_files } =
            result.map_err(StdoutError)?;

        if self.summary {
            console::print_reports(format, |out| out.summary(&totals))?;
        }
        if faults_untold > 0 {
            console
                .note(format_args!("and {}", counted(faults_untold as usize, "more such message")));
        }
        Ok(if interrupt.is_set() {
            console.note("interrupted: these totals are partial, for the games judged so far");
            signals::die_of_ctrl_c();
            Exit::Interrupted
        } else if unreadable_files > 0 {
            Exit::Trouble
        } else if totals.invalid > 0 || self.strict && (totals.rejected > 0 || contradicted > 0) {
            Exit::Failed
        } else {
            Exit::Done
        })
    }

    /// The size of all the input, unless some of it is a pipe or the like.
    fn total_size(&self) -> Option<u64> {
        let size = |path: &PathBuf| {
            let metadata = path.metadata().ok().filter(|_| path.as_os_str() != STDIN)?;
            metadata.is_file().then_some(metadata.len())
        };
        self.files.iter().map(size).sum()
    }
}

/// A stream that moves the progress bar as it is read.
struct Metered<R>(R, Progress);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| self.1.advance(len as u64))
    }
}

/// Writes reports to stdout, and everything else to stderr above the progress bar.
struct Printer(Console, Progress);

impl Listener for Printer {
    fn reports(&mut self, bytes: &[u8]) -> io::Result<()> {
        console::print(bytes).map_err(|StdoutError(error)| error)
    }

    fn fault(&mut self, message: &str) {
        self.1.suspend(|| self.0.tell(message));
    }

    fn unreadable(&mut self, file: &str, error: &io::Error) {
        let message = format!("{}: {error}", input::unreadable(file));
        self.1.suspend(|| self.0.error(escape::controls(&message)));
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
