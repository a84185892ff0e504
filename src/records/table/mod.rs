//! A table with a header: CSV or TSV, with a game in each row.

mod candidate;
mod columns;
mod doubt;
mod header;
mod row;

use std::task::Poll;

use super::draft::Draft;
use super::field::{self, Field};
use super::kind::{Heading, Kind, Start};
use super::piece::Piece;
use super::{Losses, SkipReason, Skipped, WarningKind};
use crate::fast::FastParser;
use crate::notation::{ParseError, Parser};
use columns::{Cells, Columns};
pub(super) use header::{Header, HeaderSearch, TOP_ROWS, any_cells, separator};

const SKIPPED_ROW: WarningKind = WarningKind::Other(
    "the row starts with `#` and its moves don't read, so it is skipped as a comment",
);

#[derive(Debug)]
pub(super) struct Table {
    columns: Columns,
    /// The header and the rows above it, which tables that were joined repeat.
    header: Vec<u8>,
    above: Vec<Vec<u8>>,
    /// What it takes to find another header, and to tell a game from a comment.
    column: Option<String>,
    parser: Parser,
}

impl Table {
    fn is_title(&self, row: &[u8]) -> bool {
        self.above.iter().any(|above| above == row)
    }

    /// The table that starts `text`, if that has a new header.
    fn next_table(&self, text: &[u8], ended: bool) -> Poll<Option<Start>> {
        let mut search =
            HeaderSearch { column: self.column.as_deref(), parser: &mut self.parser.fresh() };
        search.next(text, self, ended)
    }
}

impl Kind for Table {
    fn name(&self) -> &'static str {
        "a table"
    }

    fn split(&self, text: &[u8], ended: bool) -> Option<Piece> {
        let piece = row::split(text, self.columns.delimiter, ended)?;
        let row = &text[..piece.end];
        let may_be_header = separator(row).is_some()
            || field::may_name_moves(row, self.column.as_deref()) && !self.is_title(row);
        (!may_be_header || matches!(self.next_table(text, ended), Poll::Ready(None)))
            .then_some(piece)
    }

    fn restart(&self, text: &[u8], ended: bool) -> Option<Start> {
        row::split(text, self.columns.delimiter, ended)?;
        let Poll::Ready(start) = self.next_table(text, ended) else { return None };
        start
    }

    fn skip(&self, row: &[u8]) -> Option<Skipped> {
        let is_game = || {
            let parser = &mut FastParser::new(self.parser.fresh());
            self.columns.count_moves(row, &mut parser.plain) > 0
                || self.parse(row, parser).is_forfeit()
        };
        if row::is_blank(row, self.columns.delimiter) {
            Some(SkipReason::Blank.into())
        } else if row == self.header || self.is_title(row) && !is_game() {
            Some(SkipReason::Header.into())
        } else if SkipReason::of_line(row) == Some(SkipReason::Comment) && !is_game() {
            let moves = row::cells(row, self.columns.delimiter).nth(self.columns.moves);
            let unread =
                moves.filter(|cell| !cell.text(row).is_empty()).map(|cell| cell.span.start);
            // A quote in a comment can take in the rows after it.
            let doubt = unread.or_else(|| memchr::memchr2(b'\n', b'\r', row));
            let warning = doubt.map(|offset| SKIPPED_ROW.at(row, offset));
            Some(Skipped { reason: SkipReason::Comment, warning })
        } else {
            None
        }
    }

    fn parse<'a>(&self, row: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        // The name of a column could be a move.
        if row == self.header {
            return Heading(None).parse(row, parser);
        }
        let mut cells = Cells::default();
        let mut draft =
            Draft::from(match self.columns.find_moves(row, &parser.plain, &mut cells) {
                Ok((span, defaults)) => parser
                    .read(&row[span.clone()], defaults)
                    .map_err(|error| error.within(row, span.start)),
                Err(fault) => Err(ParseError::new(row, fault, 0)),
            });
        if draft.error.is_none()
            && let Some((doubt, offset)) = doubt::about(row, &cells, &self.columns, &self.parser)
        {
            draft.warn(doubt, row, offset);
        }
        field::describe(&mut draft, row, |field| {
            let cell = cells.get(field)?;
            // R writes `NA` for an empty cell.
            let is_empty = field != Field::Label && row[cell.span.clone()] == *b"NA";
            Some((if is_empty { "".into() } else { cell.text(row) }, cell.span.start))
        });
        draft
    }

    fn unread(&self, row: &[u8]) -> Losses {
        let mut cells = Cells::default();
        _ = self.columns.sort(row, &mut cells);
        field::unread(self.columns.has_unread(row), |field| Some(cells.get(field)?.text(row)))
    }

    fn find_move(&self, row: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        let (span, defaults) = self.columns.find_moves(row, parser, &mut Cells::default()).ok()?;
        Some(span.start + parser.find_move(&row[span], defaults, number)?)
    }
}
