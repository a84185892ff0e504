//! Files that can't be read at all, most of which are not text. Each is one malformed entry, which
//! says why.

use super::Game;
use super::kind::{self, Extent, Kind, Piece};
use super::list::Line;
use crate::notation::{Cause, ParseError, Parser};

/// The first bytes of formats that people may take for a file of games.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet's workbook"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet's workbook or another office document"),
    (b"\xFD7zXZ", "an xz archive"),
    (b"\x28\xB5\x2F\xFD", "a zstd archive"),
    (b"BZh", "a bzip2 archive"),
    (b"7z\xBC\xAF", "a 7z archive"),
];

#[derive(Debug)]
pub(super) struct Unreadable {
    pub(super) name: &'static str,
    pub(super) cause: Cause,
}

impl Unreadable {
    /// Recognises a file that is not text.
    pub(super) fn binary(head: &[u8]) -> Option<Self> {
        Self::binary_name(head).map(|name| Self { name, cause: Cause::NotText(name) })
    }

    fn binary_name(head: &[u8]) -> Option<&'static str> {
        if let Some((_, name)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
            return Some(name);
        }
        if matches!(head, [0, 1..=255, 0, ..] | [1..=255, 0, 1..=255, 0, ..]) && head[0] != b'#' {
            return Some("UTF-16 without a byte-order mark");
        }
        // A comment may hold any bytes, and one spoiled line must not cost a list its other games.
        let records = || kind::lines(head).map(|(_, line)| Line::new(line).record());
        let is_printable = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' '..=b'~');
        let first = records().find(|record| !Parser::is_blank(record))?;
        let has_control = first.iter().take(32).any(|byte| matches!(byte, 0..=8));
        let texts = records().filter(|record| record.len() > 1 && record.iter().all(is_printable));
        (has_control && 2 * texts.count() < records().count()).then_some("binary data")
    }
}

impl Kind for Unreadable {
    fn name(&self) -> &'static str {
        self.name
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// There is no use in reading on.
    fn split(&self, text: &[u8], _: bool) -> Option<Piece> {
        Some(Piece { end: 0, next: text.len(), lines: 0 })
    }

    fn parse<'a>(&self, entry: &'a [u8], _: &'a mut Parser) -> Game<'a> {
        Err(ParseError::new(entry, self.cause.at(0..0), 0)).into()
    }

    fn find_move(&self, _: &[u8], _: &Parser, _: usize) -> Option<usize> {
        None
    }
}
