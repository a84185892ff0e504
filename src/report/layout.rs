//! What each output format implements.

use std::io::{self, Write};

use super::Totals;
use crate::game::Game;
use crate::notation::ParseError;
use crate::rules::Outcome;

/// How much is gathered for each write.
const WRITE_SIZE: usize = 64 << 10;

/// Where a record came from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Origin<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line on which the record starts, from 1.
    pub line: u64,
}

impl<'a> Origin<'a> {
    /// The origin of the record on this `line` of a `file`.
    #[must_use]
    pub const fn new(file: &'a str, line: u64) -> Self {
        Self { file, line }
    }
}

/// A buffer to append to, and the sink behind it.
pub(super) struct Output<'a> {
    pub(super) buffer: &'a mut Vec<u8>,
    pub(super) sink: &'a mut dyn Write,
}

impl Output<'_> {
    /// Empties the buffer into the sink if it is full. A list that can be far longer than its
    /// record does this after each item, and so does a game between its label and its players.
    #[inline]
    pub(super) fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() >= WRITE_SIZE {
            self.sink.write_all(self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }
}

/// The bytes of one format. See [`Writer`](super::Writer) for what each method writes.
pub(super) trait Layout: Sync {
    fn header(&self, _out: &mut Vec<u8>) {}

    fn game(&self, out: &mut Output<'_>, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()>;

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError);

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals);

    fn single(&self, out: &mut Output<'_>, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        self.header(out.buffer);
        self.game(out, origin, game)
    }
}

/// A game's result as JSON and TSV name it.
///
/// ```
/// assert_eq!(supertoe::report::result_name(None), "unfinished");
/// ```
#[must_use]
pub fn result_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won(player)) => player.name(),
        Some(Outcome::Drawn) => "draw",
        None => "unfinished",
    }
}
