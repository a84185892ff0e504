//! One thread's share of a run.

use std::io;

use supertoe::{Parser, Referee};

use super::feed::{Content, Job};
use super::ledger::Entry;
use super::shape::Shape;
use super::{Listener, NO_PANIC, Shared};
use crate::escape;
use crate::input::{Block, CellError, Whole};
use crate::report::{Origin, describe_rejection};

pub struct Worker<'a, L> {
    shared: &'a Shared<L>,
    parser: Parser,
    referee: Referee,
    entry: Entry,
}

impl<'a, L: Listener> Worker<'a, L> {
    pub(super) fn new(shared: &'a Shared<L>) -> Self {
        let parser = Parser::new(shared.options.variant);
        Self { shared, parser, referee: Referee::new(), entry: Entry::default() }
    }

    /// Does jobs until there are none left.
    pub fn run(mut self) -> io::Result<()> {
        let mut block = Block::default();
        loop {
            let job = self.shared.feed.lock().expect(NO_PANIC).next(&mut block);
            let Some(Job { ticket, file, content }) = job else { return Ok(()) };
            self.entry.file.clone_from(&file);
            match content {
                Ok(Content::Lines) => self.judge_lines(&block, &file, ticket)?,
                Ok(Content::Whole(Whole { text, label, cell_error })) => {
                    self.warn(&file, cell_error);
                    self.judge(&text, Origin { file: &file, line: 1, label: label.as_deref() });
                }
                Err(error) => self.entry.read_error = Some(error),
            }
            self.shared.order.finish(ticket, &mut self.entry)?;
        }
    }

    fn judge_lines(&mut self, block: &Block, file: &str, ticket: u64) -> io::Result<()> {
        for line in block.lines() {
            self.warn(file, line.cell_error());
            if line.is_blank() {
                continue;
            }
            let label = line.label();
            self.judge(line.record(), Origin { file, line: line.number, label: label.as_deref() });
            if self.entry.reports.len() >= self.shared.report_limit {
                self.shared.order.post_part(ticket, &mut self.entry)?;
            }
        }
        Ok(())
    }

    fn warn(&mut self, file: &str, cell_error: Option<CellError>) {
        if let Some(warning) = cell_error {
            self.entry.fault(|| format!("{}:{warning}", escape::controls(file)));
        }
    }

    fn judge(&mut self, text: &[u8], origin: Origin<'_>) {
        let Self { shared: Shared { options, .. }, parser, referee, entry } = self;
        let place = |(line, column): (usize, usize)| {
            format!("{}:{}:{column}", escape::controls(origin.file), origin.below(line).line)
        };
        match parser.parse(text) {
            Ok(record) => {
                let report = referee.judge(record);
                entry.totals.count(report);
                entry.shape.extend(Shape::of(text, report.outcome.is_some()));
                if let Some(format) = options.format {
                    format.game(&mut entry.reports, origin, report);
                }
                if let Some(rejection) = report.rejected.first().filter(|_| options.strict) {
                    entry.fault(|| {
                        let start = parser.locate(text, rejection.number as usize);
                        let place = place(start.expect("a rejected move is in its record"));
                        format!("{place}: {}", describe_rejection(rejection))
                    });
                }
            }
            Err(error) => {
                entry.totals.invalid += 1;
                entry.shape.extend(Shape::of(text, false));
                if let Some(format) = options.format {
                    format.invalid(&mut entry.reports, origin.below(error.line()), &error);
                }
                entry.fault(|| {
                    let place = place((error.line(), error.column()));
                    let number = error.move_number().map(|number| format!("move {number}: "));
                    let hint = error.hint().map(|hint| format!(" ({hint})"));
                    format!(
                        "{place}: {}{error}{}",
                        number.unwrap_or_default(),
                        hint.unwrap_or_default()
                    )
                });
            }
        }
    }
}
