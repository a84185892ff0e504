//! What a kind of file makes of an entry, before its moves are judged.

use std::borrow::Cow;

use super::{Warning, WarningKind, psq};
use crate::game::{Ending, Statement, Tags, label};
use crate::notation::{Fault, ParseError, ParseErrorKind};
use crate::rules::{Outcome, Player};

const TWO_RESULTS: WarningKind =
    WarningKind::Other("the game is given two different results, and only one is read");

const UNKNOWN_LOSER: WarningKind = WarningKind::Other(
    "the label does not show whether X or O forfeits, as `A v B; B forfeits: crash` would, so it \
     states no result",
);

/// All that an entry says of its game, but for the moves, which are left in the parser.
#[derive(Debug, Default)]
pub(super) struct Draft<'a> {
    pub(super) error: Option<ParseError>,
    pub(super) tags: Tags<'a>,
    /// The first reason to doubt that it was read as its author meant.
    pub(super) warning: Option<Warning>,
    /// Whether the file gives each move its colour, so that none can be retried.
    pub(super) has_colours: bool,
    /// What the file says of the result if the moves don't decide it.
    pub(super) if_undecided: Option<psq::EndCode>,
}

impl<'a> Draft<'a> {
    /// The draft of an `entry` with a `fault` that is in no move.
    pub(super) fn of_fault(entry: &[u8], fault: Fault) -> Self {
        Self { error: Some(ParseError::new(entry, fault, 0)), ..Self::default() }
    }

    /// Whether the record was read to its end, though it may have no moves.
    #[inline]
    pub(super) fn is_whole(&self) -> bool {
        self.error.as_ref().is_none_or(|error| error.kind() == ParseErrorKind::NoMoves)
    }

    /// Notes a doubt about the byte at `offset` in the `entry`.
    pub(super) fn warn(&mut self, kind: WarningKind, entry: &[u8], offset: usize) {
        self.warning.get_or_insert_with(|| kind.at(entry, offset));
    }

    /// Takes the `label`, unless it is empty, and the result that it may state. Call this last,
    /// because any other stated result takes priority.
    #[expect(clippy::inline_always, reason = "a call would have the label copied")]
    #[inline(always)]
    pub(super) fn set_label(&mut self, label: Option<Cow<'a, str>>) {
        if let Some(label) = label.as_deref().filter(|label| label::may_be_closed(label)) {
            self.read_closing(label);
        }
        self.tags.label = label.filter(|label| !label.is_empty());
    }

    fn read_closing(&mut self, label: &str) {
        let (label, names) = (label::with_plain_spaces(label), self.tags.given_names.as_deref());
        match label::closing_between(&label, names).map(|closing| closing.statement) {
            _ if !self.is_whole() => {}
            Some(Some(statement)) => self.state(statement, b"", 0),
            Some(None) if self.tags.statement.is_none() => self.warn(UNKNOWN_LOSER, b"", 0),
            _ => {}
        }
    }

    /// Takes the stated result from `text`, which is at `offset` in the `entry`. The `more` names of
    /// results are those that only some files have.
    pub(super) fn parse_result(
        &mut self,
        text: &str,
        more: &[(&str, Outcome)],
        entry: &[u8],
        offset: usize,
    ) {
        let is = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let named = RESULTS.iter().chain(more).find(|(name, _)| is(name));
        match named.map(|&(_, result)| Statement::of(result)).or_else(|| win_with_cause(text)) {
            Some(statement) => self.state(statement, entry, offset),
            None if NO_RESULTS.into_iter().any(is) => {}
            None => self.warn(WarningKind::UnknownResult, entry, offset),
        }
    }

    /// Takes the result that is stated at `offset` in the `entry`.
    pub(super) fn state(&mut self, statement: Statement, entry: &[u8], offset: usize) {
        if !self.tags.state(statement) {
            self.warn(TWO_RESULTS, entry, offset);
        }
    }

    /// Whether the game is said to be forfeited, which is the only way to end without a move.
    pub(super) fn is_forfeit(&self) -> bool {
        self.tags.statement.is_some_and(|statement| statement.ending == Ending::Forfeit)
    }

    /// Notes it if the label or a name has a byte of the `entry` spelled out.
    pub(super) fn check_encoding(&mut self, entry: &[u8]) {
        let names = self.tags.given_names.iter().flat_map(|names| names.iter().map(String::as_str));
        if names.chain(self.tags.label()).any(|text| text.contains('\\'))
            && let Err(error) = str::from_utf8(entry)
        {
            self.warn(WarningKind::NotUtf8, entry, error.valid_up_to());
        }
    }

    /// Moves its places on, for an entry that starts after so many `characters` of its first line.
    #[cold]
    pub(super) fn indent(&mut self, characters: usize) {
        if let Some(error) = &mut self.error {
            error.indent(characters);
        }
        if let Some(Warning { line: 1, column, .. }) = &mut self.warning {
            *column += characters;
        }
    }
}

impl<'a> From<Result<Tags<'a>, ParseError>> for Draft<'a> {
    #[inline]
    fn from(read: Result<Tags<'a>, ParseError>) -> Self {
        match read {
            Ok(tags) => Self { tags, ..Self::default() },
            Err(error) => Self { error: Some(error), ..Self::default() },
        }
    }
}

const RESULTS: [(&str, Outcome); 9] = [
    ("x", Outcome::Won(Player::X)),
    ("o", Outcome::Won(Player::O)),
    ("draw", Outcome::Drawn),
    ("1-0", Outcome::Won(Player::X)),
    ("0-1", Outcome::Won(Player::O)),
    ("1/2-1/2", Outcome::Drawn),
    ("½-½", Outcome::Drawn),
    ("B+Draw", Outcome::Drawn),
    ("W+Draw", Outcome::Drawn),
];

const NO_RESULTS: [&str; 7] = ["", "unfinished", "*", "?", "void", "null", "NA"];

/// Reads a result such as `B+R`, as SGF has them.
fn win_with_cause(text: &str) -> Option<Statement> {
    let (winner, cause) = text.split_once('+')?;
    let loser = match winner.trim() {
        "B" | "b" => Player::O,
        "W" | "w" => Player::X,
        _ => return None,
    };
    Some(match &*cause.trim().to_ascii_lowercase() {
        "r" | "resign" => Statement::resignation(loser),
        "t" | "time" => Statement::timeout(loser),
        "f" | "forfeit" => Statement::forfeit(loser),
        _ => Statement::of(Outcome::Won(loser.other())),
    })
}
