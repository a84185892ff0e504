//! Doubts about how an entry was read.

use std::fmt;

use crate::notation::line_and_column;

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
    /// What it is about.
    pub kind: WarningKind,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A label or a name has a byte that is not UTF-8, which is spelled out. Naming the
    /// [encoding](super::Reader::encoding) decides that.
    NotUtf8,
    /// The stated result can't be read, and is left out.
    UnknownResult,
    /// A comment would otherwise be a table's header. Naming the [kind](super::Reader::kind) of file
    /// decides that.
    CommentedHeader,
    /// Two columns or members could hold the moves. Naming the [column](super::Reader::column)
    /// decides that.
    TwoColumnsOfMoves,
    /// The file names a rule that is not known. A flat variant for the parser decides it.
    UnknownRule,
    /// Any other doubt, in words that may change.
    Other(&'static str),
}

impl WarningKind {
    /// This warning about the byte at `offset` in an `entry`.
    pub(super) fn at(self, entry: &[u8], offset: usize) -> Warning {
        let (line, column) = line_and_column(entry, offset);
        Warning { line, column, kind: self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            WarningKind::NotUtf8 => {
                r"the text is not UTF-8, so such bytes in names and labels are shown as in `M\xE4e`"
            }
            WarningKind::UnknownResult => {
                "the result is not x, o, draw, 1-0, 0-1 or 1/2-1/2, so it is left out"
            }
            WarningKind::CommentedHeader => {
                "this comment could be a table's header, but the file is read as a plain list"
            }
            WarningKind::TwoColumnsOfMoves => {
                "this name could hold the moves too, but they are read from the earlier one"
            }
            WarningKind::UnknownRule => "the rule is not known, so five or more in a row win",
            WarningKind::Other(message) => message,
        })
    }
}
