//! Some consecutive entries of a file.

use std::ops::Range;
use std::sync::Arc;

use super::Game;
use super::kind::{Extent, Kind};
use super::list::List;
use crate::notation::{Cause, ParseError, Parser, line_and_column};

/// Some consecutive entries of a file.
#[derive(Debug)]
pub struct Block {
    pub(super) kind: Arc<dyn Kind>,
    /// The entries, and perhaps other text around them.
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<Span>,
}

/// Where an entry is in a block's text, and in its file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) line: u64,
    /// The characters before it on its line.
    pub(super) indent: usize,
}

impl Block {
    /// The entries in order.
    #[must_use]
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_>> {
        self.spans.iter().map(|&Span { start, end, line, indent }| {
            let text = &self.text[start as usize..end as usize];
            Entry { kind: &*self.kind, text, line, indent }
        })
    }

    /// How many bytes of the file the entries take.
    #[must_use]
    pub fn size(&self) -> usize {
        self.range().len()
    }

    fn range(&self) -> Range<usize> {
        let ends = self.spans.first().zip(self.spans.last());
        ends.map_or(0..0, |(first, last)| first.start as usize..last.end as usize)
    }
}

/// A block without entries.
impl Default for Block {
    fn default() -> Self {
        Self { kind: Arc::new(List), text: Vec::new(), spans: Vec::new() }
    }
}

impl Clone for Block {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Copies only the entries, into the memory that this block already has.
    fn clone_from(&mut self, source: &Self) {
        let range = source.range();
        let moved = |&span: &Span| {
            let [start, end] = [span.start, span.end].map(|offset| offset - range.start as u32);
            Span { start, end, ..span }
        };
        self.kind = Arc::clone(&source.kind);
        self.spans.clear();
        self.spans.extend(source.spans.iter().map(moved));
        source.text[range].clone_into(&mut self.text);
    }
}

/// The part of a file that holds one game: in a plain list, a line.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    kind: &'a dyn Kind,
    text: &'a [u8],
    line: u64,
    indent: usize,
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

    /// Whether it holds no game and is not meant to, as an empty line or a comment does.
    #[must_use]
    pub fn is_blank(&self) -> bool {
        self.text.len() <= Parser::MAX_BYTES && self.kind.is_blank(self.text)
    }

    /// Reads the game. The record of a [blank](Self::is_blank) entry is an error.
    #[inline]
    pub fn parse<'b>(&self, parser: &'b mut Parser) -> Game<'b>
    where
        'a: 'b,
    {
        // A whole file may have a line ending beyond the limit.
        if self.text.len() > Parser::MAX_BYTES && self.kind.extent() != Extent::File {
            return Err(ParseError::new(self.text, Cause::TooLong.at(0..0), 0)).into();
        }
        let mut game = self.kind.parse(self.text, parser);
        if let Err(error) = &mut game.record {
            error.indent(self.indent);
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
