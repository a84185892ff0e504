//! One part of a file, and what it holds.

use super::kind::{Extent, Kind};
use super::{Game, Skipped, list};
use crate::notation::{Cause, ParseError, Parser, line_and_column};

/// The part of a file that holds one game, or something that is no game: in a plain list, a line.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub(super) kind: &'a dyn Kind,
    pub(super) text: &'a [u8],
    pub(super) line: u64,
    /// The characters before it on its line.
    pub(super) indent: usize,
    /// Whether it is a line of a plain list that is known to have no comment.
    pub(super) is_bare: bool,
}

/// What an [`Entry`] holds.
#[derive(Debug)]
pub enum Content<'a> {
    /// A game, or a fault in place of one.
    Game(Game<'a>),
    /// What the format defines as no game.
    Skipped(Skipped),
}

impl<'a> Entry<'a> {
    /// The line on which it starts, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its text as UTF-8, which is not checked. One past [`Parser::MAX_BYTES`] is cut off.
    #[must_use]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Reads it. What reads as a game is never skipped, and what does not is a fault unless the
    /// format gives a reason to skip it.
    #[expect(clippy::inline_always, reason = "a call would have the game copied")]
    #[inline(always)]
    pub fn read<'b>(&self, parser: &'b mut Parser) -> Content<'b>
    where
        'a: 'b,
    {
        let mut content = Content::Game(self.parse(parser));
        if let Content::Game(Game { record: Err(_), .. }) = content
            && let Some(skipped) = self.skipped()
        {
            content = Content::Skipped(skipped);
        }
        content
    }

    /// Whether it is [skipped](Content::Skipped), as an empty line or a comment is.
    #[must_use]
    pub fn is_blank(&self) -> bool {
        self.skipped().is_some()
    }

    /// Why it is no game, if [`read`](Self::read) would skip it. This needs no parser.
    #[must_use]
    #[inline(never)]
    pub fn skipped(&self) -> Option<Skipped> {
        self.kind.skip(self.text).filter(|_| self.text.len() <= Parser::MAX_BYTES)
    }

    /// Reads it as a game. The record of a [blank](Self::is_blank) entry is an error.
    #[expect(clippy::inline_always, reason = "a call would have the game copied")]
    #[inline(always)]
    pub fn parse<'b>(&self, parser: &'b mut Parser) -> Game<'b>
    where
        'a: 'b,
    {
        if self.is_bare && self.text.len() <= Parser::MAX_BYTES {
            return list::parse_bare(self.text, parser);
        }
        // A whole file may have a line ending beyond the limit.
        if self.text.len() > Parser::MAX_BYTES && self.kind.extent() != Extent::File {
            return Err(ParseError::new(self.text, Cause::TooLong.at(0..0), 0)).into();
        }
        let mut game = self.kind.parse(self.text, parser);
        if self.indent > 0 {
            game.indent(self.indent);
        }
        game
    }

    /// The line and column at which move `number` starts, if the game has such a move. The entry's
    /// first line is 1.
    #[must_use]
    pub fn locate(&self, parser: &Parser, number: usize) -> Option<(usize, usize)> {
        let (line, column) =
            line_and_column(self.text, self.kind.find_move(self.text, parser, number)?);
        Some((line, column + if line == 1 { self.indent } else { 0 }))
    }
}
