//! A row that names a column of moves, and so may be a header.

use std::ops::Range;
use std::slice;

use super::columns::Columns;
use super::row::{self, Quoting};
use crate::notation::Parser;
use crate::records::field;
use crate::records::list::Line;
use crate::records::piece::Piece;

pub(super) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub(super) struct Candidate {
    pub(super) columns: Columns,
    /// The row's place in the text, and where the next starts.
    pub(super) span: Range<usize>,
    pub(super) next: usize,
    /// Whether the name is in a comment.
    pub(super) is_comment: bool,
}

impl Candidate {
    /// The row at `start` in `text`, if it names the `column` of moves. Without a `delimiter`, it
    /// has the usual one that gives it the most columns.
    pub(super) fn at(
        text: &[u8],
        start: usize,
        delimiter: Option<u8>,
        column: Option<&str>,
    ) -> Option<Self> {
        let line = &text[start..][..Piece::line(&text[start..], true)?.end];
        // With a quote, the row may go on in the next line.
        if !field::may_name_moves(line, column) && !line.contains(&b'"') {
            return None;
        }
        let delimiters = delimiter.as_ref().map_or(&DELIMITERS[..], slice::from_ref);
        let readings =
            delimiters.iter().filter_map(|&delimiter| Self::by(text, start, delimiter, column));
        readings.max_by_key(|candidate| candidate.columns.len())
    }

    fn by(text: &[u8], start: usize, delimiter: u8, column: Option<&str>) -> Option<Self> {
        let piece = row::split(&text[start..], delimiter, true)?;
        let (span, next) = (start..start + piece.end, start + piece.next);
        let header = &text[span.clone()];
        let line = Line::new(header);
        let first = row::cells(header, delimiter).next()?;
        // A first cell of just `#` names a column.
        let is_all_comment = line.is_blank() && first.text(header) != "#";
        let after_mark = header.get(line.record().len() + 1..);
        let names = after_mark.filter(|_| is_all_comment && first.quoting == Quoting::None);
        let columns = Columns::new(names.unwrap_or(header), delimiter, column)?;
        let mut before_moves = row::cells(header, delimiter).take(columns.moves);
        let is_comment = is_all_comment || before_moves.any(|cell| has_comment(&header[cell.span]));
        Some(Self { columns, span, next, is_comment })
    }

    /// The whole rows under it in its `text` that are not empty.
    pub(super) fn rows<'a>(
        &self,
        text: &'a [u8],
        ended: bool,
    ) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut rest, delimiter) = (&text[self.next..], self.columns.delimiter);
        let all = std::iter::from_fn(move || {
            let piece = row::split(rest, delimiter, ended).filter(|piece| piece.next > 0)?;
            let row = &rest[..piece.end];
            rest = &rest[piece.next..];
            Some(row)
        });
        all.filter(move |row| !row::is_blank(row, delimiter))
    }

    /// How many moves a `row` under it has. It gains row names if that row reads with one.
    pub(super) fn count_moves(&mut self, row: &[u8], parser: &mut Parser) -> usize {
        // Unless it is told otherwise, R puts a space after a row's name.
        for delimiter in DELIMITERS.into_iter().chain([b' ']) {
            if let Some(columns) = self.columns.with_row_names(row, delimiter, parser)
                && let count @ 1.. = columns.count_moves(row, parser)
            {
                self.columns = columns;
                return count;
            }
        }
        self.columns.count_moves(row, parser)
    }
}

/// Whether a comment starts in `cell`: a `#` after whitespace, with more text after it.
fn has_comment(cell: &[u8]) -> bool {
    let starts_comment =
        |bytes: &[u8]| matches!(bytes, [b' ' | b'\t', b'#', next] if *next != b'"');
    cell.trim_ascii_end().windows(3).any(starts_comment)
}
