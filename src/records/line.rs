//! One line of a file: a record, then perhaps a comment.

use std::borrow::Cow;
use std::fmt;

use crate::Parser;

/// What spreadsheets put in a cell that they can't work out.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"];

/// A comment that is probably a lost move, and that hides the moves after it.
#[derive(Clone, Copy, Debug)]
pub struct CellError {
    line: u64,
    column: usize,
    name: &'static str,
}

/// Writes `LINE:COLUMN: ` and a warning.
impl fmt::Display for CellError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, name } = self;
        write!(
            f,
            "{line}:{column}: `{name}` looks like a spreadsheet's error, but starts a comment"
        )
    }
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The line's number in its file, from 1.
    pub number: u64,
    pub text: &'a [u8],
    /// Where the `#` is, or else the end.
    comment: usize,
}

impl<'a> Line<'a> {
    /// Takes the first line off `rest`, which is not empty.
    pub(super) fn take(rest: &mut &'a [u8], number: u64) -> Self {
        let comment = memchr::memchr3(b'#', b'\n', b'\r', rest).unwrap_or(rest.len());
        let end = match rest.get(comment) {
            Some(b'#') => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            _ => comment,
        };
        let (text, after) = rest.split_at(end);
        *rest = match after {
            [b'\r', b'\n', next @ ..] | [_, next @ ..] => next,
            [] => after,
        };
        // A line past the limit is kept only in part, so it all goes to the parser to be refused.
        Self { number, text, comment: if end > Parser::MAX_BYTES { end } else { comment } }
    }

    /// The text before the comment.
    pub fn record(&self) -> &'a [u8] {
        &self.text[..self.comment]
    }

    /// Whether there is nothing to judge.
    #[inline]
    pub fn is_blank(&self) -> bool {
        !self.text.first().is_some_and(u8::is_ascii_alphanumeric)
            && self.text.len() <= Parser::MAX_BYTES
            && Parser::is_blank(self.record())
    }

    #[inline]
    pub fn has_comment(&self) -> bool {
        self.comment < self.text.len()
    }

    pub fn cell_error(&self) -> Option<CellError> {
        let comment = Some(&self.text[self.comment..]).filter(|comment| !comment.is_empty())?;
        let name = CELL_ERRORS.into_iter().find(|name| comment.starts_with(name.as_bytes()))?;
        let column = String::from_utf8_lossy(self.record()).chars().count() + 1;
        Some(CellError { line: self.number, column, name })
    }

    /// The comment, trimmed, unless that leaves nothing.
    ///
    /// A comment that is inside a spreadsheet's quotes, or in a cell of its own, also loses the
    /// closing quote and the empty cells that pad its row.
    pub fn label(&self) -> Option<Cow<'a, str>> {
        let comment = String::from_utf8_lossy(self.text.get(self.comment + 1..)?);
        let record = self.record();
        let is_padding = |character: char| character.is_whitespace() || ",;".contains(character);
        let is_quoted = !memchr::memchr_iter(b'"', record).count().is_multiple_of(2);
        let label = if is_quoted {
            let cell = comment.trim_end_matches(|last| is_padding(last) || last == '"');
            let closing = comment[cell.len()..].bytes().take_while(|&byte| byte == b'"').count();
            let cell = &comment[..cell.len() + closing.saturating_sub(1)];
            cell.trim().replace("\"\"", "\"").into()
        } else if matches!(record.last(), Some(b',' | b';')) {
            trim(comment, |text| text.trim_start().trim_end_matches(is_padding))
        } else {
            trim(comment, str::trim)
        };
        Some(label).filter(|label| !label.is_empty())
    }
}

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
            (b"CC #\t round #2 \r\nNW", Some("round #2")),
            (b"CC # a, b;", Some("a, b;")),
            (b"CC # \"quoted\"", Some("\"quoted\"")),
            (b"CC,NW,# own cell,,,", Some("own cell")),
            (b"\"CC, NW # a, b\";;", Some("a, b")),
            (b"\"CC\",\"# say \"\"hi\"\"\",\"\"", Some("say \"hi\"")),
            (b"CC # caf\xE9", Some("caf\u{FFFD}")),
        ];
        for (mut text, label) in cases {
            assert_eq!(Line::take(&mut text, 1).label().as_deref(), label);
        }
    }
}
