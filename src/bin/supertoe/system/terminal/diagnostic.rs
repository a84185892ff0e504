//! A malformed record's error, with its place marked in an excerpt.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use supertoe::report::Origin;
use supertoe::{ParseError, message};

use super::prose::WORDING;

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
        let (excerpt, marked) = message::excerpt(text, error.span());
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
