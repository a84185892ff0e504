//! A malformed record's error, with its place marked in an excerpt.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use supertoe::report::Origin;
use supertoe::{ParseError, escape, message};

use super::prose::WORDING;

/// The most columns that are shown before the fault, of the fault, and after it.
const CONTEXT: usize = 24;

#[derive(Debug)]
pub struct Diagnostic {
    pub hint: Option<String>,
    title: String,
    line: usize,
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    /// Describes an `error` in `text`, which starts on `first_line` of `file`.
    pub fn new(error: &ParseError, text: &[u8], file: &str, first_line: u64) -> Self {
        let line = first_line as usize - 1 + error.line();
        let (excerpt, marked) = excerpt(text, error.span());
        let title = message::headline(Origin::new(file, first_line), error);
        Self { hint: WORDING.advice(error), title, line, excerpt, marked }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let snippet = (!self.excerpt.trim().is_empty()).then(|| {
            Snippet::source(&self.excerpt)
                .line_start(self.line)
                .annotation(AnnotationKind::Primary.span(self.marked.clone()))
        });
        let hint = self.hint.as_ref().map(|hint| Level::HELP.with_name("hint").message(hint));
        let group = Group::with_title(Level::ERROR.primary_title(&self.title));
        f.write_str(&Renderer::styled().render(&[group.elements(snippet).elements(hint)]))
    }
}

/// A short, printable part of the line on which `span` starts, and where the span is in it.
fn excerpt(text: &[u8], span: Range<usize>) -> (String, Range<usize>) {
    let before = &text[..span.start];
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    let rest = &text[span.start..];
    let line = rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())].trim_ascii_end();
    let (marked, after) = line.split_at(span.len().min(line.len()));

    let mut excerpt = tail(&before[start..]);
    let mark_start = excerpt.len();
    excerpt += &head(marked);
    let mark = mark_start..excerpt.len();
    if !excerpt[mark.clone()].ends_with('…') {
        excerpt += &head(after);
    }
    (excerpt, mark)
}

/// Bytes enough for more than [`CONTEXT`] characters, even if one is cut in two.
const WINDOW: usize = 4 * (CONTEXT + 2);

fn printable(bytes: &[u8]) -> Vec<char> {
    escape::controls(&String::from_utf8_lossy(bytes)).chars().collect()
}

fn head(bytes: &[u8]) -> String {
    let characters = printable(&bytes[..bytes.len().min(WINDOW)]);
    let cut = (characters.len() > CONTEXT).then_some('…');
    characters.into_iter().take(CONTEXT).chain(cut).collect()
}

fn tail(bytes: &[u8]) -> String {
    let characters = printable(&bytes[bytes.len().saturating_sub(WINDOW)..]);
    let skipped = characters.len().saturating_sub(CONTEXT);
    (skipped > 0).then_some('…').into_iter().chain(characters.into_iter().skip(skipped)).collect()
}
