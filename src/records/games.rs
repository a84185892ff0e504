//! The games of a file as an iterator.

use std::collections::VecDeque;
use std::io;

use super::{Reader, Reading, Skipped};
use crate::notation::Parser;

impl Reader<'_> {
    /// Every game of the file, malformed ones too. If the stream fails, its error comes last.
    ///
    /// It calls `on_skip` with each entry that is no game, and its line. That may be before some earlier
    /// games have been taken. It allocates for each game, where [`read`](Self::read) does not.
    ///
    /// ```
    /// use supertoe::{Outcome, Parser, Player, Variant, records::Reader};
    ///
    /// let file = "# round 1\nCC, NW # Ann v Bo; X resigns\n";
    /// let reading = Reader::new(file.as_bytes()).games(Parser::new(Variant::FREE), |_, _| {}).next().unwrap()?;
    /// assert_eq!(reading.line, 2);
    ///
    /// let game = reading.game?;
    /// assert_eq!(game.record().moves().len(), 2);
    /// assert_eq!(game.players().unwrap(), ["Ann", "Bo"]);
    /// assert_eq!(game.result(), Some(Outcome::Won(Player::O)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games(
        self,
        parser: Parser,
        mut on_skip: impl FnMut(u64, Skipped),
    ) -> impl Iterator<Item = io::Result<Reading<'static>>> {
        let (mut reader, mut ready) = (Some(self.for_parser(&parser)), VecDeque::new());
        std::iter::from_fn(move || {
            while ready.is_empty() {
                let block = match reader.as_mut()?.read().transpose()? {
                    Ok(block) => block,
                    Err(error) => return reader.take().map(|_| Err(error)),
                };
                for entry in block.entries() {
                    match entry.skipped() {
                        Some(skipped) => on_skip(entry.line(), skipped),
                        None => ready.push_back(entry.parse(parser.clone())),
                    }
                }
            }
            ready.pop_front().map(Ok)
        })
    }
}
