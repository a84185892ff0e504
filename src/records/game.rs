//! What a file says about one game.

use std::borrow::Cow;
use std::fmt;

use crate::game::Record;
use crate::notation::ParseError;

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game<'a> {
    /// Its moves. An error's place counts lines from the entry's first.
    pub record: Result<&'a Record, ParseError>,
    /// What the file calls it. Bytes that are not UTF-8 become U+FFFD.
    pub label: Option<Cow<'a, str>>,
    /// A reason to doubt that it was read as its author meant.
    pub warning: Option<Warning>,
}

impl<'a> From<Result<&'a Record, ParseError>> for Game<'a> {
    #[inline]
    fn from(record: Result<&'a Record, ParseError>) -> Self {
        Self { record, label: None, warning: None }
    }
}

/// Something in an entry that is allowed, but is probably a mistake.
///
/// `Display` gives the cause alone. Its wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, where the entry's first is 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The spreadsheet's error that starts a comment, and so hides the moves after it.
    pub(super) cell_error: &'static str,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` looks like a spreadsheet's error, but starts a comment", self.cell_error)
    }
}
