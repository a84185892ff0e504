//! What a file says about one game.

use std::borrow::Cow;

use super::label::{self, Ending};
use super::{Warning, WarningKind};
use crate::game::Record;
use crate::notation::{ParseError, Parser};
use crate::rules::{Outcome, Player};

/// What starts the label in a text that is no part of a file.
const LABEL_MARK: &[u8] = b" # ";

const TWO_RESULTS: WarningKind =
    WarningKind::Other("the game is given two different results, and only the first is checked");

const UNKNOWN_LOSER: WarningKind = WarningKind::Other(
    "the label does not show whether X or O forfeits, as `A v B; B forfeits: crash` would, so it \
     states no result",
);

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game<'a> {
    /// Its moves. An error's place counts lines from the entry's first.
    pub record: Result<&'a Record, ParseError>,
    /// What the file calls it. Bytes that are not text become U+FFFD.
    pub label: Option<Cow<'a, str>>,
    /// The result that the file states, which the board may not show: people resign.
    pub stated: Option<Outcome>,
    /// Whether the file says that the loser forfeited.
    pub is_forfeit: bool,
    /// The first reason to doubt that it was read as its author meant.
    pub warning: Option<Warning>,
}

impl<'a> Game<'a> {
    /// The game of a `text` that is no part of a file. On its last line, ` # ` starts a label.
    ///
    /// ```
    /// use supertoe::{Outcome, Parser, Player, Variant, records::Game};
    ///
    /// let mut parser = Parser::new(Variant::FREE);
    /// let game = Game::parse(b"3x3: 5 # O resigns", &mut parser);
    /// assert_eq!(game.stated, Some(Outcome::Won(Player::X)));
    /// ```
    pub fn parse(text: &[u8], parser: &'a mut Parser) -> Self {
        let last_line = memchr::memrchr2(b'\n', b'\r', text.trim_ascii_end()).unwrap_or(0);
        let Some(mark) = memchr::memmem::find(&text[last_line..], LABEL_MARK) else {
            return parser.parse(text).into();
        };
        let (record, comment) = text.split_at(last_line + mark);
        let label = String::from_utf8_lossy(&comment[LABEL_MARK.len()..]).trim().to_owned();
        let mut game = Self::from(parser.parse(record));
        game.set_label(Some(label.into()));
        game
    }

    /// Notes a doubt about the byte at `offset` in the `entry`.
    pub(super) fn warn(&mut self, kind: WarningKind, entry: &[u8], offset: usize) {
        self.warning.get_or_insert_with(|| kind.at(entry, offset));
    }

    /// Takes the `label`, unless it is empty, and the result that it may state. That yields to any
    /// other, so this comes last.
    #[expect(clippy::inline_always, reason = "a call would have the label copied")]
    #[inline(always)]
    pub(super) fn set_label(&mut self, label: Option<Cow<'a, str>>) {
        if let Some(ending) = label.as_deref().and_then(label::ending) {
            self.end_by(ending);
        }
        self.label = label.filter(|label| !label.is_empty());
    }

    fn end_by(&mut self, Ending { loser, is_forfeit, .. }: Ending<'_>) {
        match loser.map(|loser| Outcome::Won(loser.other())) {
            _ if self.record.is_err() => {}
            Some(outcome) => {
                self.state(outcome, b"", 0);
                self.is_forfeit |= is_forfeit && self.stated == Some(outcome);
            }
            None if self.stated.is_none() => self.warn(UNKNOWN_LOSER, b"", 0),
            None => {}
        }
    }

    /// Takes the stated result from `text`, which is at `offset` in the `entry`.
    pub(super) fn parse_result(&mut self, text: &str, entry: &[u8], offset: usize) {
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        let starts =
            |winner: &str| text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(winner));
        if is(&["draw", "1/2-1/2", "B+Draw", "W+Draw"]) {
            self.state(Outcome::Drawn, entry, offset);
        } else if is(&["x", "1-0"]) || starts("B+") {
            self.state(Outcome::Won(Player::X), entry, offset);
        } else if is(&["o", "0-1"]) || starts("W+") {
            self.state(Outcome::Won(Player::O), entry, offset);
        } else if !is(&["", "unfinished", "*", "?", "void", "null", "NA"]) {
            self.warn(WarningKind::UnknownResult, entry, offset);
        }
    }

    /// Takes the result that is stated at `offset` in the `entry`.
    pub(super) fn state(&mut self, outcome: Outcome, entry: &[u8], offset: usize) {
        if *self.stated.get_or_insert(outcome) != outcome {
            self.warn(TWO_RESULTS, entry, offset);
        }
    }

    /// Moves its places on, for an entry that starts after so many `characters` of its first line.
    #[cold]
    pub(super) fn indent(&mut self, characters: usize) {
        if let Err(error) = &mut self.record {
            error.indent(characters);
        }
        if let Some(Warning { line: 1, column, .. }) = &mut self.warning {
            *column += characters;
        }
    }
}

impl<'a> From<Result<&'a Record, ParseError>> for Game<'a> {
    #[inline]
    fn from(record: Result<&'a Record, ParseError>) -> Self {
        let (is_paired, stated) =
            record.as_ref().map_or((false, None), |record| (record.looks_paired, record.stated));
        let warning = is_paired.then_some(Warning { line: 1, column: 1, kind: WarningKind::Pairs });
        Self { record, label: None, stated, is_forfeit: false, warning }
    }
}
