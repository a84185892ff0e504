//! The plain list: a record on each line, then perhaps a comment.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::export::{Export, ExportError, Sink};
use super::kind::{Extent, Kind};
use super::{Game, SkipReason, Skipped, Warning, WarningKind};
use crate::escape;
use crate::notation::{Notation, ParseError, Parser, result};
use crate::rules::Variant;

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
        let line = Line::new(entry);
        let reason = if line.has_comment() { SkipReason::Comment } else { SkipReason::Blank };
        line.is_blank().then(|| Skipped { reason, warning: line.warning(1) })
    }

    fn parse<'a>(&self, entry: &'a [u8], parser: &'a mut Parser) -> Game<'a> {
        let line = Line::new(entry);
        if !line.has_comment() {
            return parse_bare(entry, parser);
        }
        // A space after the last move would take that off the fast path.
        let record = parser.parse(line.record().trim_ascii_end());
        let mut game = Game::from(record.map_err(ParseError::in_list));
        if let Some(warning) = line.warning(1) {
            game.warning = Some(warning);
        }
        game.set_label(line.label());
        game
    }

    fn find_move(&self, entry: &[u8], parser: &Parser, number: usize) -> Option<usize> {
        parser.find_move(Line::new(entry).record(), parser.defaults, number)
    }
}

/// Reads a line that has no comment.
#[inline]
pub(super) fn parse_bare<'a>(line: &[u8], parser: &'a mut Parser) -> Game<'a> {
    parser.parse(line).map_err(ParseError::in_list).into()
}

/// Writes a game as a line. Only the standard notation has a prefix, a label, and the result that
/// the record ended in.
pub(super) fn write(game: &Export<'_>, sink: &mut Sink<'_>) -> Result<(), ExportError> {
    let (record, is_standard) = (game.record, game.notation == Notation::STANDARD);
    if is_standard && (record.has_prefix || record.variant != Variant::default()) {
        write!(sink, "{}: ", record.variant)?;
    }
    game.write_moves(sink, "", game.notation.joint())?;
    if let Some(stated) = record.stated.and(game.stated).filter(|_| is_standard) {
        write!(sink, " {}", result::name(stated))?;
    }
    if let Some(label) = game.label.filter(|_| is_standard) {
        write!(sink, " # {}", escape::controls(label))?;
    }
    Ok(writeln!(sink)?)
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

    /// The warning for a comment that is probably a lost move, given the number of this `line`.
    #[inline]
    pub(super) fn warning(&self, line: usize) -> Option<Warning> {
        // Most comments start with a space.
        if self.text.get(self.comment + 1) == Some(&b' ') { None } else { self.cell_error(line) }
    }

    fn cell_error(&self, line: usize) -> Option<Warning> {
        let comment = &self.text[self.comment..];
        let cell_error =
            CELL_ERRORS.into_iter().find(|name| comment.starts_with(name.as_bytes()))?;
        let column = String::from_utf8_lossy(self.record()).chars().count() + 1;
        Some(Warning { line, column, kind: WarningKind::CellError(cell_error) })
    }

    /// The comment, trimmed, unless that leaves nothing.
    ///
    /// A comment that is inside a spreadsheet's quotes, or in a cell of its own, also loses the
    /// closing quote and the empty cells that pad its row.
    #[expect(clippy::inline_always, reason = "on a short record, the call would be felt")]
    #[inline(always)]
    pub(super) fn label(&self) -> Option<Cow<'a, str>> {
        let (comment, _) = UTF_8.decode_without_bom_handling(self.text.get(self.comment + 1..)?);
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
            trim(comment, |text| text.trim_start().trim_end_matches(is_padding))
        } else {
            // Most labels need no look at what else Unicode counts as space.
            trim(comment, |text| match text.as_bytes() {
                [b' ', b'!'..=b'~', .., b'!'..=b'~'] => &text[1..],
                _ => text.trim(),
            })
        };
        Some(label).filter(|label| !label.is_empty())
    }
}

#[inline]
fn trim(text: Cow<'_, str>, trimmed: impl Fn(&str) -> &str) -> Cow<'_, str> {
    match text {
        Cow::Borrowed(text) => trimmed(text).into(),
        Cow::Owned(text) => trimmed(&text).to_owned().into(),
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
            (b"CC # caf\xE9", Some("caf\u{FFFD}")),
        ];
        for (text, label) in cases {
            assert_eq!(Line::new(text).label().as_deref(), label);
        }
    }
}
