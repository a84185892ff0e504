//! A fault in a record, with its place in the text.

use std::ops::Range;

use super::Parser;
use super::fault::{Cause, Fault};

/// The most characters of the text at fault that a message repeats.
const QUOTED: usize = 50;

/// Why a text is not a record, and where.
///
/// `Display` gives the cause alone, and is safe to show on a terminal. Its wording may change.
///
/// ```
/// let error = "NW.CC,\nWN.CC".parse::<supertoe::Record>().unwrap_err();
///
/// assert_eq!(error.to_string(), "unknown square `WN`");
/// assert_eq!((error.move_number(), error.line(), error.column()), (Some(2), 2, 1));
/// assert_eq!(error.hint().unwrap(), "did you mean `NW`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", cause.message(marked))]
pub struct ParseError {
    cause: Cause,
    marked: String,
    span: Range<usize>,
    move_number: Option<usize>,
    line: usize,
    column: usize,
    starts_line: bool,
}

impl ParseError {
    /// Places a fault that was met while move number `reading` was being read.
    #[cold]
    pub(super) fn new(text: &[u8], fault: Fault, reading: usize) -> Self {
        let move_number = fault.move_number(reading);
        let Fault { cause, span, .. } = fault;
        let (line, column) = line_and_column(text, span.start);
        let starts_line = line > 1 && Parser::is_blank(line_before(text, span.start));
        Self {
            cause,
            marked: quote(&text[span.clone()]),
            span,
            move_number,
            line,
            column,
            starts_line,
        }
    }

    /// The number of the move at fault, from 1, unless the fault is in no move.
    #[must_use]
    pub fn move_number(&self) -> Option<usize> {
        self.move_number
    }

    /// The fault's line, from 1. Lines end in LF, CRLF or CR.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The fault's column in characters, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes of the text that are at fault.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// A likely remedy, where one is evident.
    #[must_use]
    pub fn hint(&self) -> Option<String> {
        self.cause.hint(&self.marked, self.starts_line)
    }
}

/// The line and the column in characters of the byte at `offset`, both from 1.
pub(super) fn line_and_column(text: &[u8], offset: usize) -> (usize, usize) {
    let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', &text[..offset]).filter(ends_line);
    (line_ends.count() + 1, String::from_utf8_lossy(line_before(text, offset)).chars().count() + 1)
}

/// What stands before `offset` on its line.
fn line_before(text: &[u8], offset: usize) -> &[u8] {
    let start = memchr::memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |end| end + 1);
    &text[start..offset]
}

/// The start of `text`, with whatever is not printable escaped.
fn quote(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * (QUOTED + 1))]);
    let mut characters = start.chars().filter(|&character| character != '"');
    let quoted: String = characters.by_ref().take(QUOTED).flat_map(char::escape_debug).collect();
    if characters.next().is_some() { quoted + "…" } else { quoted }
}
