//! What each kind of file implements.

use std::fmt::Debug;
use std::ops::Range;

use super::Game;
use crate::notation::{Cause, Fault, ParseError, Parser};
use crate::rules::{Variant, VariantError};

/// Where the moves of an entry are, and their variant.
pub(super) type Moves = (Range<usize>, Variant);

/// The first entry of a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// Where the entry ends.
    pub(super) end: usize,
    /// Where the next one may start.
    pub(super) next: usize,
    /// The line endings before that.
    pub(super) lines: u64,
}

impl Piece {
    /// The first line of `text`, which ends in LF, CRLF or CR, or with the file if that has `ended`.
    #[inline]
    pub(super) fn line(text: &[u8], ended: bool) -> Option<Self> {
        let Some(end) = memchr::memchr2(b'\n', b'\r', text) else {
            return Self::all(text, ended);
        };
        let next = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(Self { end, next, lines: 1 })
    }

    /// The entry that ends at `end` in `text`, where the next starts at `next`.
    pub(super) fn up_to(text: &[u8], end: usize, next: usize) -> Self {
        let is_lone_return = |&at: &usize| text[..next].get(at + 1) != Some(&b'\n');
        let returns = memchr::memchr_iter(b'\r', &text[..next]).filter(is_lone_return).count();
        let feeds = memchr::memchr_iter(b'\n', &text[..next]).count();
        Self { end, next, lines: (feeds + returns) as u64 }
    }

    /// All of `text`, once the file has `ended`.
    pub(super) fn all(text: &[u8], ended: bool) -> Option<Self> {
        ended.then_some(Self { end: text.len(), next: text.len(), lines: 0 })
    }
}

/// The lines of a text, without their endings, each with its offset.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let piece = Piece::line(rest, true)?;
        start += piece.next;
        Some((start - piece.next, &rest[..piece.end]))
    })
}

/// How the entries of a kind of file are bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// Each is one line.
    Line,
    /// Each may be part of a line, or several lines.
    Free,
    /// The whole file is one.
    File,
}

/// A kind of file.
pub(super) trait Kind: Debug + Send + Sync {
    /// What to call such a file in a sentence.
    fn name(&self) -> &'static str;

    fn extent(&self) -> Extent;

    /// Finds the first entry of `text`, which is not empty, if all of it is there. It is if the file
    /// has `ended`.
    fn split(&self, text: &[u8], ended: bool) -> Option<Piece> {
        match self.extent() {
            Extent::Line | Extent::Free => Piece::line(text, ended),
            Extent::File => Piece::all(text, ended),
        }
    }

    /// Whether an entry holds no game, and is not meant to.
    fn is_blank(&self, _entry: &[u8]) -> bool {
        false
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &'a mut Parser) -> Game<'a>;

    /// The offset in an entry at which move `number` starts.
    fn find_move(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<usize>;
}

/// A fault in a file's own syntax. In the `message`, `{}` stands for the text of the `span`.
pub(super) fn fault(message: &'static str, span: Range<usize>) -> Fault {
    Cause::File(message, None).at(span)
}

/// The variant of a gomoku file's board: five in a row, unless the parser has one of that size.
pub(super) fn gomoku_variant(
    parser: &Parser,
    [width, height]: [u8; 2],
) -> Result<Variant, VariantError> {
    match parser.default.size() {
        Some(size) if [size.width, size.height] == [width, height] => Ok(parser.default),
        _ => Variant::flat(width, height, 5),
    }
}

/// The parser's record after a file's own reader has filled it, with this `result`.
pub(super) fn filled<'a>(parser: &'a Parser, result: Result<(), Fault>, entry: &[u8]) -> Game<'a> {
    let record = &parser.record;
    let result = result.and_then(|()| {
        if record.moves.is_empty() { Err(fault("the game has no moves", 0..0)) } else { Ok(()) }
    });
    let place = |fault| ParseError::new(entry, fault, record.moves.len() + 1);
    result.map(|()| record).map_err(place).into()
}

/// The variant that the text of a field names, or the parser's own if that is empty.
pub(super) fn named_variant(
    parser: &Parser,
    name: &str,
    span: Range<usize>,
) -> Result<Variant, Fault> {
    match name.trim() {
        "" => Ok(parser.default),
        name => name.parse().map_err(|error| Cause::Variant(error).at(span)),
    }
}
