//! Judges the games of one job after another, in the same memory.

use std::io::{self, Write};
use std::sync::Arc;

use supertoe::records::{Block, Entry};
use supertoe::report::{Format, Origin, Writer};
use supertoe::{BatchReferee, Parser};

use super::collector::{Listener, Results};
use super::reorder::ReorderBuffer;
use super::shape::Shape;
use crate::system::feed::Ticket;
use crate::system::terminal::prose::{describe_rejection, first_fault, place};

#[derive(Clone)]
pub struct Options {
    /// A parser that has parsed nothing yet, for each thread to copy.
    pub parser: Parser,
    /// How to write each game's report, or `None` if only the totals are wanted.
    pub format: Option<Format>,
    pub strict: bool,
}

/// Gathers the results of the job at hand.
struct Sink<L> {
    reorder: Arc<ReorderBuffer<L>>,
    /// The size at which reports are passed on, even in the middle of a job.
    limit: usize,
    job: u64,
    results: Results,
}

impl<L: Listener> Write for Sink<L> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self { reorder, limit, job, results } = self;
        if results.reports.len() >= *limit {
            reorder.post_part(*job, results)?;
        }
        let len = bytes.len().min(*limit - results.reports.len());
        results.reports.extend_from_slice(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Judge<L> {
    options: Options,
    referee: BatchReferee,
    writer: Writer<Sink<L>>,
}

impl<L: Listener> Judge<L> {
    /// A judge that holds at most `limit` bytes of reports.
    pub fn new(options: Options, reorder: Arc<ReorderBuffer<L>>, limit: usize) -> Self {
        let sink = Sink { reorder, limit, job: 0, results: Results::default() };
        let writer = Writer::new(options.format.unwrap_or_default(), sink);
        Self { referee: BatchReferee::new(options.parser.clone()), options, writer }
    }

    /// Does one job, and passes its results on. Fails only if the listener does.
    pub fn job(&mut self, ticket: &Ticket, block: io::Result<&Block>) -> io::Result<()> {
        let sink = self.writer.get_mut();
        (sink.job, sink.results.file) = (ticket.number, Arc::clone(&ticket.file));
        match block {
            Ok(block) => {
                if !block.is_plain() {
                    sink.results.shape = Shape::SEPARATE;
                }
                block.all_entries().try_for_each(|entry| self.game(entry, &ticket.file))?;
            }
            Err(error) => sink.results.read_error = Some(error),
        }
        self.writer.flush()?;
        let Sink { reorder, job, results, .. } = self.writer.get_mut();
        reorder.finish(*job, results)
    }

    #[inline]
    fn game(&mut self, entry: Entry<'_>, file: &str) -> io::Result<()> {
        let Self { options, referee, writer } = self;
        let results = &mut writer.get_mut().results;
        let origin = Origin::new(file, entry.line());
        let content = entry.read(referee);
        match results.messages.about(origin, &content) {
            Some(Ok(game)) => {
                results.totals.count(game);
                results.shape.add(entry.text(), game.result().is_some());
                if options.strict {
                    results.fails_strict |= game.is_contradicted();
                    if let Some(rejection) = first_fault(game.report()) {
                        results.fails_strict = true;
                        results.messages.add(|| {
                            let start = entry.locate(&options.parser, rejection.number as usize);
                            let place = place(origin, start.unwrap_or((1, 1)));
                            format!("{place}: {}", describe_rejection(rejection))
                        });
                    }
                }
                options.format.map_or(Ok(()), |_| writer.game(origin, game))
            }
            Some(Err(error)) => {
                results.totals.invalid += 1;
                results.shape.add(entry.text(), false);
                options.format.map_or(Ok(()), |_| writer.invalid(origin, error))
            }
            None => Ok(()),
        }
    }
}
