//! Tells the kind of a file from its start. This is the one list of kinds.

use std::sync::Arc;

use super::heading::Headed;
use super::json::JsonLines;
use super::kind::{self, Kind};
use super::list::{Line, List};
use super::psq::Psq;
use super::sgf::Sgf;
use super::table::{self, Table};
use super::unreadable::Unreadable;
use super::whole::Whole;
use crate::notation::{Cause, ParseErrorKind, Parser};
use crate::rules::Variant;

/// The most text that is looked at.
const MAX_HEAD: usize = 64 << 10;

const TITLE: Cause = Cause::File(
    "`{}` looks like a title, not a record",
    Some("start its line with `#` to make it a comment"),
);

/// What the caller takes a file for.
#[derive(Clone, Debug)]
pub(super) struct Expectation {
    /// Whether it is a plain list, whatever it looks like.
    pub(super) is_plain: bool,
    /// Whether a plain list is one game.
    pub(super) is_whole: bool,
    /// The name of a table's column of moves.
    pub(super) column: Option<String>,
    /// What tells whether a line is a record.
    pub(super) parser: Parser,
}

impl Default for Expectation {
    fn default() -> Self {
        let parser = Parser::new(Variant::default());
        Self { is_plain: false, is_whole: false, column: None, parser }
    }
}

impl Expectation {
    /// The kind of the file that starts with `head`, and the offset at which its entries start. Returns
    /// `None` if that takes more of the file to tell, which it never does once that has `ended`.
    pub(super) fn kind(&mut self, head: &[u8], ended: bool) -> Option<(Arc<dyn Kind>, usize)> {
        let list: Arc<dyn Kind> = if self.is_whole { Arc::new(Whole) } else { Arc::new(List) };
        if self.is_plain {
            return Some((list, 0));
        }
        let is_all = ended || head.len() >= MAX_HEAD;
        let head = &head[..head.len().min(MAX_HEAD)];
        // Only whole lines are looked at, unless the first is all that there is.
        let end = memchr::memrchr2(b'\n', b'\r', head).filter(|_| !ended || head.len() == MAX_HEAD);
        let rows = &head[..end.map_or(if is_all { head.len() } else { 0 }, |end| end + 1)];
        let mut lines =
            kind::lines(rows).map(|(_, line)| line).filter(|line| !Line::new(line).is_blank());
        let first = lines.next();
        if first.is_none() && !is_all {
            return None;
        }
        if first.is_some_and(|first| self.is_record(first)) {
            return Some((list, 0));
        }
        if let Some(binary) = Unreadable::binary(head) {
            return Some((Arc::new(binary), 0));
        }
        let kind: Arc<dyn Kind> = match first {
            _ if JsonLines::starts(head) => Arc::new(JsonLines { column: self.column.clone() }),
            _ if JsonLines::is_array(head) => {
                let hint = "write an object on each line, as `jq -c '.[]'` does";
                let cause = Cause::File("the file is one JSON array, not JSON Lines", Some(hint));
                Arc::new(Unreadable { name: "a JSON array", cause })
            }
            _ if Sgf::starts(head) => Arc::new(Sgf),
            _ if Psq::starts(head) => Arc::new(Psq),
            None => list,
            Some(first) => {
                if let Some((table, start)) = Table::find(rows, self.column.as_deref()) {
                    return Some((Arc::new(table), start));
                }
                let others: Vec<_> = lines.take(table::HEADER_ROWS).collect();
                // After a line that only a table has, the header is worth waiting for.
                if table::separator_line(first).is_some()
                    && !is_all
                    && others.len() < table::HEADER_ROWS
                {
                    return None;
                }
                self.headed(list, first, &others)
            }
        };
        Some((kind, 0))
    }

    fn is_record(&mut self, line: &[u8]) -> bool {
        self.parser.parse(Line::new(line).record()).is_ok()
    }

    /// The kind of a file whose `first` line is no record, and which has no column of moves.
    fn headed(&mut self, list: Arc<dyn Kind>, first: &[u8], others: &[&[u8]]) -> Arc<dyn Kind> {
        let is_words =
            |text: &[u8]| text.split(|byte| !byte.is_ascii_alphabetic()).any(|word| word.len() > 2);
        let after_colon = first.rsplit(|&byte| byte == b':').next().unwrap_or(first);
        let is_prose = is_words(first)
            && !self.is_record(after_colon)
            && self.parser.parse(Line::new(first).record()).is_err_and(|error| {
                match error.kind() {
                    ParseErrorKind::Prefix => {
                        is_words(&first[error.span()]) && first.contains(&b':')
                    }
                    kind => {
                        kind != ParseErrorKind::Misspelling
                            && error.move_number() == Some(1)
                            && is_words(&first[error.span()])
                    }
                }
            });
        let has_records = others.iter().any(|line| self.is_record(line));
        let mut cells = others.iter().flat_map(|row| table::any_cells(row));
        let has_games_in_cells = cells.any(|cell| cell.len() > 4 && self.is_record(cell));
        let cause = match (is_prose || table::separator_line(first).is_some(), has_records) {
            (true, true) => TITLE,
            (true, false) if has_games_in_cells => {
                return Arc::new(Unreadable { name: "a table", cause: Cause::NoColumn });
            }
            (true, false) if first.iter().any(|byte| table::DELIMITERS.contains(byte)) => {
                Cause::NoColumn
            }
            _ => return list,
        };
        Arc::new(Headed { list, heading: first.into(), cause })
    }
}
