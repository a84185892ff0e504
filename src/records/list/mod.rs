//! The plain list: a record on each line, then perhaps a comment.

mod write;

use std::borrow::Cow;

use super::draft::Draft;
use super::kind::{Extent, Kind};
use super::{SkipReason, Skipped, encoding};
use crate::fast::FastParser;
use crate::game::{Ending, Tags, label};
use crate::notation::{Cause, Fault, ParseError, Parser, prefix};
pub(super) use write::write;

pub(super) const NAME: &str = "a plain list";

/// What spreadsheets put in a cell that they can't work out.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"];

#[derive(Debug)]
pub(super) struct List;

impl Kind for List {
    fn name(&self) -> &'static str {
        NAME
    }

    fn extent(&self) -> Extent {
        Extent::Line
    }

    fn skip(&self, entry: &[u8]) -> Option<Skipped> {
        let line = Line::of_game(entry);
        let reason = if line.has_comment() { SkipReason::Comment } else { SkipReason::Blank };
        (line.is_blank() && line.cell_error(0).is_none()).then(|| reason.into())
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &mut FastParser) -> Draft<'a> {
        let defaults = parser.plain.defaults;
        let line = Line::of_game(entry);
        if !line.has_comment() {
            return parser.read(entry, defaults).map_err(ParseError::in_list).into();
        }
        if let Some(fault) = line.cell_error(0) {
            return Draft::of_fault(entry, fault);
        }
        // A space after the last move would take that off the fast path.
        let record = parser.read(line.record().trim_ascii_end(), defaults);
        let mut draft = Draft::from(record.map_err(ParseError::in_list));
        draft.set_label(line.label());
        draft
    }

    fn find_move(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        parser.find_move(Line::new(entry).record(), parser.defaults, number)
    }
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    text: &'a [u8],
    /// Where the `#` is, or else the end.
    comment: usize,
    /// Whether a double quote comes before that.
    has_quote: bool,
}

impl<'a> Line<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8]) -> Self {
        // A line past the limit is kept only in part, so it all goes to the parser to be refused.
        let first = memchr::memchr2(b'#', b'"', text).filter(|_| text.len() <= Parser::MAX_BYTES);
        let has_quote = first.is_some_and(|first| text[first] == b'"');
        let comment = if has_quote { memchr::memchr(b'#', text) } else { first };
        Self { text, comment: comment.unwrap_or(text.len()), has_quote }
    }

    /// As [`new`](Self::new), but a game that was forfeited before its first move is taken out of the
    /// comment in which it is saved, as in `# 3x3k3: # a v b; a forfeits: crash`.
    #[inline]
    pub(super) fn of_game(text: &'a [u8]) -> Self {
        let line = Self::new(text);
        let is_comment = line.record().trim_ascii_start().is_empty();
        if is_comment { line.forfeit_in_comment().unwrap_or(line) } else { line }
    }

    #[inline(never)]
    fn forfeit_in_comment(&self) -> Option<Self> {
        let inner = Self::new(self.text.get(self.comment + 1..)?);
        let statement = Tags::of_label(inner.label().as_deref()).statement?;
        (statement.ending == Ending::Forfeit && prefix::is_bare(inner.record())).then_some(inner)
    }

    /// The text before the comment.
    pub(super) fn record(&self) -> &'a [u8] {
        &self.text[..self.comment]
    }

    fn has_comment(&self) -> bool {
        self.comment < self.text.len()
    }

    /// Whether there is nothing to judge.
    pub(super) fn is_blank(&self) -> bool {
        Parser::is_blank(self.record())
    }

    /// The fault of a comment that is really a lost cell, where the line is at `offset` in its entry.
    #[expect(clippy::inline_always, reason = "the call's cost shows on short records")]
    #[inline(always)]
    pub(super) fn cell_error(&self, offset: usize) -> Option<Fault> {
        // Most comments start with a space.
        let comment = Some(&self.text[self.comment..]).filter(|it| it.get(1) != Some(&b' '))?;
        let name = CELL_ERRORS.into_iter().find(|name| comment.starts_with(name.as_bytes()))?;
        let start = offset + self.comment;
        Some(Cause::CellError.at(start..start + name.len()))
    }

    /// The comment, trimmed, unless that leaves nothing.
    ///
    /// A comment that is inside a spreadsheet's quotes, or in a cell of its own, also loses the
    /// closing quote and the empty cells that pad its row.
    #[expect(clippy::inline_always, reason = "the call's cost shows on short records")]
    #[inline(always)]
    pub(super) fn label(&self) -> Option<Cow<'a, str>> {
        let comment = encoding::text(self.text.get(self.comment + 1..)?);
        let record = self.record();
        let is_padding = |character: char| character.is_whitespace() || ",;".contains(character);
        let is_quoted =
            self.has_quote && !memchr::memchr_iter(b'"', record).count().is_multiple_of(2);
        let label = if is_quoted {
            let cell = comment.trim_end_matches(|last| is_padding(last) || last == '"');
            let closing = comment[cell.len()..].bytes().take_while(|&byte| byte == b'"').count();
            let cell = &comment[..cell.len() + closing.saturating_sub(1)];
            cell.trim().replace("\"\"", "\"").into()
        } else if matches!(record.last(), Some(b',' | b';')) {
            encoding::trim(comment, |text| text.trim_start().trim_end_matches(is_padding))
        } else {
            encoding::trim(comment, |text| label::trim(text.strip_prefix(' ').unwrap_or(text)))
        };
        Some(label).filter(|label| !label.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_the_comment_without_a_spreadsheets_additions() {
        let cases: [(&[u8], _); 9] = [
            (b"CC", None),
            (b"CC #  ", None),
            (b"CC #\t round #2 ", Some("round #2")),
            (b"CC # a, b;", Some("a, b;")),
            (b"CC # \"quoted\"", Some("\"quoted\"")),
            (b"CC,NW,# own cell,,,", Some("own cell")),
            (b"\"CC, NW # a, b\";;", Some("a, b")),
            (b"\"CC\",\"# say \"\"hi\"\"\",\"\"", Some("say \"hi\"")),
            (b"CC # caf\xE9", Some(r"caf\xE9")),
        ];
        for (text, label) in cases {
            assert_eq!(Line::new(text).label().as_deref(), label);
        }
    }
}
