//! What a file says about one game.

use std::borrow::Cow;
use std::fmt;

use crate::game::Record;
use crate::notation::{ParseError, Parser, line_and_column};
use crate::rules::{Outcome, Player};

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game<'a> {
    /// Its moves. An error's place counts lines from the entry's first.
    pub record: Result<&'a Record, ParseError>,
    /// What the file calls it. Bytes that are not UTF-8 become U+FFFD.
    pub label: Option<Cow<'a, str>>,
    /// The result that the file states, which the board may not show: people resign.
    pub stated: Option<Outcome>,
    /// A reason to doubt that it was read as its author meant.
    pub warning: Option<Warning>,
}

impl<'a> Game<'a> {
    /// The game of a `text` that is all moves, and no part of a file.
    pub fn parse(text: &[u8], parser: &'a mut Parser) -> Self {
        parser.parse(text).into()
    }

    /// Takes the stated result from `text`, which is at `offset` in the `entry`.
    pub(super) fn parse_result(&mut self, text: &str, entry: &[u8], offset: usize) {
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        let starts =
            |winner: &str| text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(winner));
        if is(&["x", "1-0"]) || starts("B+") {
            self.stated = Some(Outcome::Won(Player::X));
        } else if is(&["o", "0-1"]) || starts("W+") {
            self.stated = Some(Outcome::Won(Player::O));
        } else if is(&["draw", "1/2-1/2", "0"]) {
            self.stated = Some(Outcome::Drawn);
        } else if !is(&["", "unfinished", "*", "?", "void", "null"]) {
            let (line, column) = line_and_column(entry, offset);
            self.warning.get_or_insert(Warning { line, column, kind: WarningKind::UnknownResult });
        }
    }
}

impl<'a> From<Result<&'a Record, ParseError>> for Game<'a> {
    #[inline]
    fn from(record: Result<&'a Record, ParseError>) -> Self {
        let is_paired = record.as_ref().is_ok_and(|record| record.looks_paired);
        let warning = is_paired.then_some(Warning { line: 1, column: 1, kind: WarningKind::Pairs });
        Self { record, label: None, stated: None, warning }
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
    /// What it is about.
    pub kind: WarningKind,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// This error of a spreadsheet starts a comment, and so hides the moves after it.
    CellError(&'static str),
    /// Numbers are spaced as pairs, as in `8,7 9,10`, but each is taken for a square.
    Pairs,
    /// The stated result can't be read, and is left out.
    UnknownResult,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            WarningKind::CellError(name) => {
                write!(f, "`{name}` looks like a spreadsheet's error, but starts a comment")
            }
            WarningKind::Pairs => {
                f.write_str("the numbers are spaced as pairs, but each is read as a square")
            }
            WarningKind::UnknownResult => f.write_str(
                "the result is not x, o, draw, 1-0, 0-1 or 1/2-1/2, so it is not checked",
            ),
        }
    }
}
