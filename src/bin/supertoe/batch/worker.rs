//! One thread's share of a run.

use std::io::{self, Write};
use std::sync::Mutex;

use supertoe::records::{Block, CellError, Whole};
use supertoe::report::{Format, Origin, Writer};
use supertoe::{Parser, Referee, Variant, escape};

use super::collector::{Listener, Results};
use super::feed::{Content, Feed, Job};
use super::reorder::{NO_PANIC, ReorderBuffer};
use crate::terminal::advice;
use crate::terminal::prose::describe_rejection;

#[derive(Clone, Copy)]
pub struct Options {
    pub variant: Variant,
    /// How to write each game's report, or `None` if only the totals are wanted.
    pub format: Option<Format>,
    pub strict: bool,
    pub whole_files: bool,
}

/// What the threads have in common.
pub struct Shared<L> {
    pub feed: Mutex<Feed>,
    pub reorder: ReorderBuffer<L>,
    pub options: Options,
    /// The size at which a thread stops to write its reports, even in the middle of a job.
    pub report_limit: usize,
}

/// Gathers the results of the job at hand.
struct Sink<'a, L> {
    shared: &'a Shared<L>,
    ticket: u64,
    results: Results,
}

impl<L: Listener> Write for Sink<'_, L> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self { shared, ticket, results } = self;
        if results.reports.len() >= shared.report_limit {
            shared.reorder.post_part(*ticket, results)?;
        }
        let len = bytes.len().min(shared.report_limit - results.reports.len());
        results.reports.extend_from_slice(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Worker<'a, L> {
    shared: &'a Shared<L>,
    parser: Parser,
    referee: Referee,
    writer: Writer<Sink<'a, L>>,
}

impl<'a, L: Listener> Worker<'a, L> {
    pub fn new(shared: &'a Shared<L>) -> Self {
        let sink = Sink { shared, ticket: 0, results: Results::default() };
        let writer = Writer::new(shared.options.format.unwrap_or_default(), sink);
        Self {
            shared,
            parser: Parser::new(shared.options.variant),
            referee: Referee::new(),
            writer,
        }
    }

    /// Does jobs until there are none left.
    pub fn run(mut self) -> io::Result<()> {
        let mut block = Block::default();
        loop {
            let job = self.shared.feed.lock().expect(NO_PANIC).next(&mut block);
            let Some(Job { ticket, file, content }) = job else { return Ok(()) };
            self.writer.get_mut().ticket = ticket;
            self.results().file.clone_from(&file);
            match content {
                Ok(Content::Lines) => self.judge_lines(&block, &file)?,
                Ok(Content::Whole(Whole { text, label, cell_error })) => {
                    self.warn(&file, cell_error);
                    let mut origin = Origin::new(&file, 1);
                    origin.label = label.as_deref();
                    self.judge(&text, origin)?;
                }
                Err(error) => self.results().read_error = Some(error),
            }
            self.writer.flush()?;
            self.shared.reorder.finish(ticket, self.results())?;
        }
    }

    fn results(&mut self) -> &mut Results {
        &mut self.writer.get_mut().results
    }

    fn judge_lines(&mut self, block: &Block, file: &str) -> io::Result<()> {
        for line in block.lines() {
            let mut label = None;
            if line.has_comment() {
                self.warn(file, line.cell_error());
                label = line.label();
            }
            if line.is_blank() {
                continue;
            }
            let mut origin = Origin::new(file, line.number);
            origin.label = label.as_deref();
            self.judge(line.record(), origin)?;
        }
        Ok(())
    }

    fn warn(&mut self, file: &str, cell_error: Option<CellError>) {
        if let Some(warning) = cell_error {
            self.results().fault(|| format!("{}:{warning}", escape::controls(file)));
        }
    }

    #[expect(clippy::inline_always, reason = "the call is a twentieth of a short game's time")]
    #[inline(always)]
    fn judge(&mut self, text: &[u8], origin: Origin<'_>) -> io::Result<()> {
        let Self { shared: Shared { options, .. }, parser, referee, writer } = self;
        let results = &mut writer.get_mut().results;
        let place = |(line, column): (usize, usize)| {
            format!("{}:{}:{column}", escape::controls(origin.file), origin.line + line as u64 - 1)
        };
        match parser.parse(text) {
            Ok(record) => {
                let report = referee.judge(record);
                results.totals.count(report);
                results.shape.add(text, report.outcome.is_some());
                if let Some(rejection) = report.rejected.first().filter(|_| options.strict) {
                    results.fault(|| {
                        let start = parser.locate(text, rejection.number as usize);
                        let place = place(start.expect("a rejected move is in its record"));
                        format!("{place}: {}", describe_rejection(rejection))
                    });
                }
                options.format.map_or(Ok(()), |_| writer.game(origin, report))
            }
            Err(error) => {
                results.totals.invalid += 1;
                results.shape.add(text, false);
                results.fault(|| {
                    let place = place((error.line(), error.column()));
                    let number = error.move_number().map(|number| format!("move {number}: "));
                    let hint = advice::on(&error).map(|hint| format!(" ({hint})"));
                    format!(
                        "{place}: {}{error}{}",
                        number.unwrap_or_default(),
                        hint.unwrap_or_default()
                    )
                });
                options.format.map_or(Ok(()), |_| writer.invalid(origin, &error))
            }
        }
    }
}
