//! What each kind of file implements.

use std::fmt::Debug;

use super::Game;
use crate::notation::Parser;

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
            Extent::Line => Piece::line(text, ended),
            Extent::File => Piece::all(text, ended),
        }
    }

    /// Whether an entry holds no game, and is not meant to.
    fn is_blank(&self, _entry: &[u8]) -> bool {
        false
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &'a mut Parser) -> Game<'a>;

    /// The line and column in an entry at which move `number` starts.
    fn locate(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<(usize, usize)>;
}
