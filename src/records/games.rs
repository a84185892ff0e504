//! The games of a file as an iterator.

use std::collections::VecDeque;
use std::io;

use super::{Entry, Game, Reader, Warning};
use crate::game::Record;
use crate::notation::{ParseError, Parser};
use crate::rules::Outcome;

/// A [`Game`] that borrows nothing, with its place in the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnedGame {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its moves. An error's place counts lines from the game's first.
    pub record: Result<Record, ParseError>,
    /// What the file calls it.
    pub label: Option<String>,
    /// The result that the file states.
    pub stated: Option<Outcome>,
    /// A reason to doubt that it was read as its author meant.
    pub warning: Option<Warning>,
}

impl Reader<'_> {
    /// Every game of the file, malformed ones too. If the stream fails, its error comes last.
    ///
    /// This allocates for each game, where [`read`](Self::read) does not.
    ///
    /// ```
    /// use supertoe::{Parser, Variant, records::Reader};
    ///
    /// let file = "# round 1\nCC, NW # Ann v Bo\n";
    /// let game = Reader::new(file.as_bytes()).games(Parser::new(Variant::FREE)).next().unwrap()?;
    ///
    /// assert_eq!((game.line, game.label.as_deref()), (2, Some("Ann v Bo")));
    /// assert_eq!(game.record?.moves().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games(self, mut parser: Parser) -> impl Iterator<Item = io::Result<OwnedGame>> {
        let (mut reader, mut ready) = (Some(self.for_parser(&parser)), VecDeque::new());
        let mut parse = move |entry: Entry<'_>| {
            let Game { record, label, stated, warning } = entry.parse(&mut parser);
            let (record, label) = (record.cloned(), label.map(String::from));
            OwnedGame { line: entry.line(), record, label, stated, warning }
        };
        std::iter::from_fn(move || {
            while ready.is_empty() {
                let entries = match reader.as_mut()?.read().transpose()? {
                    Ok(block) => block.entries(),
                    Err(error) => return reader.take().map(|_| Err(error)),
                };
                ready.extend(entries.filter(|entry| !entry.is_blank()).map(&mut parse));
            }
            ready.pop_front().map(Ok)
        })
    }
}
