//! The cells of a row of CSV or TSV, as RFC 4180 and spreadsheets write them.
//!
//! Readers of CSV copy each cell and run on after a quote that is never closed. Here a cell keeps its
//! place in the text, and such a quote spoils only its own line.

use std::borrow::Cow;
use std::ops::Range;

use crate::notation::Parser;
use crate::records::encoding;
use crate::records::piece::Piece;

/// A cell, and what ends it.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// With its quotes, if it has any.
    pub(super) span: Range<usize>,
    pub(super) quoting: Quoting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    None,
    Closed,
    /// The quote is never closed, so the cell is the rest of its line.
    Open,
}

impl Cell {
    /// The cell that starts at `start` in `text`, or `None` if that takes more text to tell.
    fn at(text: &[u8], start: usize, delimiter: u8, ended: bool) -> Option<Self> {
        let end_from = |from: usize, delimiter| {
            let end = memchr::memchr3(delimiter, b'\n', b'\r', &text[from..]).map(|end| from + end);
            end.or(ended.then_some(text.len()))
        };
        let cell = |end: Option<usize>, quoting| Some(Self { span: start..end?, quoting });
        let open = start + text[start..].iter().take_while(|&&byte| byte == b' ').count();
        if text.get(open) != Some(&b'"') {
            return cell(end_from(start, delimiter), Quoting::None);
        }
        let mut after = open + 1;
        while let Some(quote) = memchr::memchr(b'"', &text[after..]) {
            after += quote + 1;
            if text.get(after) == Some(&b'"') {
                after += 1;
                continue;
            }
            let end = end_from(after, delimiter)?;
            if text[after..end].iter().all(|&byte| byte == b' ') {
                return cell(Some(end), Quoting::Closed);
            }
            // Text follows the quote. That is a cell such as `"Deep" Toe`, unless the quote opens a
            // later cell.
            let is_one_line = memchr::memchr2(b'\n', b'\r', &text[open..after]).is_none();
            return if is_one_line && text[after - 2] != delimiter {
                cell(Some(end), Quoting::None)
            } else {
                cell(end_from(open, b'\n'), Quoting::Open)
            };
        }
        cell(end_from(open, b'\n').filter(|_| ended), Quoting::Open)
    }

    /// What the cell says, trimmed.
    pub(super) fn text<'a>(&self, row: &'a [u8]) -> Cow<'a, str> {
        match (row[self.span.clone()].trim_ascii(), self.quoting) {
            ([b'"', inside @ .., b'"'], Quoting::Closed) if inside.contains(&b'"') => {
                encoding::text(inside.trim_ascii()).replace("\"\"", "\"").into()
            }
            ([b'"', inside @ .., b'"'], Quoting::Closed) => encoding::text(inside.trim_ascii()),
            (bare, _) => encoding::text(bare),
        }
    }
}

/// The cells of the first row of `text`. The last is `None` if the row is not all there.
fn scan(text: &[u8], delimiter: u8, ended: bool) -> impl Iterator<Item = Option<Cell>> {
    std::iter::successors(Some(Cell::at(text, 0, delimiter, ended)), move |cell| {
        let end = cell.as_ref()?.span.end;
        (delimiter != b'\n' && text.get(end) == Some(&delimiter))
            .then(|| Cell::at(text, end + 1, delimiter, ended))
    })
}

/// The cells of a whole `row`. With a line feed as the `delimiter`, a row is one cell.
pub(super) fn cells(row: &[u8], delimiter: u8) -> impl Iterator<Item = Cell> {
    scan(row, delimiter, true).flatten()
}

/// The first row of `text`, if all of it is there.
pub(super) fn split(text: &[u8], delimiter: u8, ended: bool) -> Option<Piece> {
    let line = Piece::line(text, ended)?;
    let end = scan(text, delimiter, ended).last()??.span.end;
    if end == line.end {
        return Some(line);
    }
    Some(Piece::up_to(text, end, end + Piece::line(&text[end..], true)?.next))
}

/// Whether all the cells of a `row` are empty.
pub(super) fn is_blank(row: &[u8], delimiter: u8) -> bool {
    cells(row, delimiter)
        .all(|cell| cell.quoting != Quoting::Open && Parser::is_blank(&row[cell.span]))
}
