//! `supertoe batch`.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use supertoe::Variant;
use supertoe::records::Block;
use supertoe::report::{Format, Totals, Writer};

use super::judge::{Judge, Part};
use crate::cli::options::{self, FileArgs};
use crate::system::input::{self, Files};
use crate::system::signals::{self, Interrupt};
use crate::system::terminal::{
    Console, Exit, Failure, Messenger, Progress, StdoutError, Unit, console,
};
use crate::system::{jobs, pipeline};

/// Only one thread can read at a time, which is about a tenth of the work, so more can't help.
const MAX_THREADS: usize = 16;

/// How many blocks may wait to be started, for each thread.
const LEAD: usize = 2;

/// Judging can take 13 times a record's size in memory. So a block of more than this many times the usual
/// size is judged alone.
const LARGE: usize = 4;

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
        let parser = self.files.reading.parser(variant)?;
        let mut progress = Progress::new(Unit::Bytes, self.files.total_size());
        if !self.summary {
            progress = progress.beside_output();
            console::print_reports(self.format, Writer::header)?;
        }
        // Reports are printed as they come, so only totals need saving from Ctrl-C.
        let stop = Interrupt::catch_ctrl_c_if(self.summary)?;

        let files = self.files.open(parser.clone(), progress.clone());
        let threads = jobs::threads(self.threads).min(MAX_THREADS);
        // More threads get smaller blocks, so that together they take no more memory than two.
        let size = 2 * input::BLOCK_SIZE / threads.max(2);
        let format = (!self.summary).then_some(self.format);
        let judge = Judge { parser, format, strict: self.strict, size };
        let printer = Arc::new(Mutex::new(Printer {
            messenger: Messenger::new(console, progress.clone()),
            totals: Totals::default(),
            fails_strict: false,
            failure: None,
            stop: stop.clone(),
        }));
        jobs::until(&stop, {
            let (printer, stop) = (Arc::clone(&printer), stop.clone());
            let take = move |part| _ = printer.lock().map(|mut printer| printer.take(part));
            move || judge_all(files, &judge, threads, &stop, take)
        });

        let printer = &mut *printer.lock().unwrap_or_else(PoisonError::into_inner);
        progress.clear();
        printer.failure.take().map_or(Ok(()), Err)?;
        printer.messenger.close_file(!stop.is_set());
        if self.summary {
            console::print_reports(self.format, |out| out.summary(&printer.totals))?;
        }
        let exit = printer.messenger.finish();
        if stop.is_set() {
            console.note("interrupted: these totals are partial, for the games judged so far");
            signals::die_of_ctrl_c();
        }
        let has_fault = printer.totals.invalid > 0 || printer.fails_strict;
        Ok(if has_fault { exit.max(Exit::Failed) } else { exit })
    }
}

/// Judges every game in the `files`, and has `take` take what comes of them, in order.
fn judge_all(
    files: Files,
    judge: &Judge,
    threads: usize,
    stop: &Interrupt,
    take: impl FnMut(Part) + Send,
) {
    // New memory for each block would cost a tenth more time, in page faults.
    let (recycle, spare) = &mpsc::channel::<Block>();
    let _ = pipeline::run(threads, LEAD, take, |queue| {
        input::each_block(files, judge.size, |file, block| {
            // Ctrl-C also ends the program that writes the input, perhaps in mid-record.
            stop.check()?;
            match block {
                Ok(block) if threads > 1 && block.size() <= LARGE * judge.size => {
                    let mut copy = spare.try_recv().unwrap_or_default();
                    copy.copy_from(block);
                    queue.submit(move |emit| {
                        judge.block(&copy, file, emit);
                        let _ = recycle.send(copy);
                    });
                }
                Ok(block) => queue.run_here(|emit| judge.block(block, file, emit)),
                Err(error) => queue.run_here(|emit| emit(Part::Unreadable(file, error))),
            }
            Ok::<_, Failure>(())
        })
    });
}

/// Prints reports and messages, and adds up the rest.
struct Printer {
    messenger: Messenger,
    totals: Totals,
    fails_strict: bool,
    failure: Option<StdoutError>,
    /// It is set by Ctrl-C, or when stdout fails.
    stop: Interrupt,
}

impl Printer {
    fn take(&mut self, part: Part) {
        match part {
            _ if self.stop.is_set() => {}
            Part::Reports(bytes) => {
                self.failure = console::print(&bytes).inspect_err(|_| self.stop.set()).err();
            }
            Part::Rest { file, totals, fails_strict, messages } => {
                self.totals += totals;
                self.fails_strict |= fails_strict;
                self.messenger.post(file, messages);
            }
            Part::Unreadable(file, error) => self.messenger.unreadable(file, &error),
        }
    }
}
