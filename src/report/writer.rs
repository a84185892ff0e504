//! Writes reports in any format, in bounded memory.

#![expect(clippy::missing_errors_doc, reason = "the type's own docs cover every method")]

use std::io::{self, Write};

use super::layout::Output;
use super::{Format, Origin, Totals};
use crate::game::Game;
use crate::notation::ParseError;

/// Writes reports to a sink through a buffer, so it needs a [`flush`](Self::flush) at the end.
///
/// Its methods fail only if the sink does.
#[derive(Debug)]
pub struct Writer<W> {
    format: Format,
    buffer: Vec<u8>,
    sink: W,
}

impl<W: Write> Writer<W> {
    /// A writer that has written nothing.
    pub fn new(format: Format, sink: W) -> Self {
        Self { format, buffer: Vec::new(), sink }
    }

    /// Writes the whole output for a single game.
    pub fn single(&mut self, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        self.format.layout.single(&mut self.output(), origin, game)
    }

    /// Writes what comes before the first of many games.
    pub fn header(&mut self) -> io::Result<()> {
        self.format.layout.header(&mut self.buffer);
        self.output().spill()
    }

    /// Writes the report of one game among many.
    #[inline]
    pub fn game(&mut self, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        self.format.layout.game(&mut self.output(), origin, game)?;
        self.output().spill()
    }

    /// Writes what keeps the place of a malformed record.
    pub fn invalid(&mut self, origin: Origin<'_>, error: &ParseError) -> io::Result<()> {
        let origin = Origin { line: origin.line + error.line() as u64 - 1, ..origin };
        self.format.layout.invalid(&mut self.buffer, origin, error);
        self.output().spill()
    }

    /// Writes totals, which stand alone and need no header.
    pub fn summary(&mut self, totals: &Totals) -> io::Result<()> {
        self.format.layout.summary(&mut self.buffer, totals);
        self.output().spill()
    }

    /// Passes on all that has been written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer)?;
        self.buffer.clear();
        self.sink.flush()
    }

    fn output(&mut self) -> Output<'_> {
        Output { buffer: &mut self.buffer, sink: &mut self.sink }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_far_longer_than_its_record_is_never_held_whole() {
        let record: crate::Record = format!("3x3:{}", " 1".repeat(100_000)).parse().unwrap();
        let mut writer = Writer::new(Format::JSON, Vec::new());
        writer.single(Origin::new("", 1), &record.into()).unwrap();
        assert!(writer.sink.len() > 5_000_000 && writer.buffer.capacity() < 500_000);
    }
}
