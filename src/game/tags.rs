//! What is said of a game besides its moves.

use std::borrow::Cow;

use super::ending::{Ending, Statement};
use super::label;
use crate::rules::{Outcome, Player};

/// The name of a player that is not known, as in chess's PGN.
pub(crate) const UNKNOWN: &str = "?";

/// What is said of a [`Game`](super::Game) besides its moves: its label, its players and a result.
///
/// ```
/// use supertoe::{Outcome, Player, Tags};
///
/// let tags = Tags::between(["Ann", "Bo"]).resigned(Player::X);
/// assert_eq!(tags.label(), Some("Ann v Bo; X resigns"));
/// assert_eq!(tags.stated(), Some(Outcome::Won(Player::O)));
/// ```
#[derive(Clone, Debug, Default, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tags<'a> {
    pub(crate) label: Option<Cow<'a, str>>,
    /// The names of X and O, if they are given apart from the label.
    pub(crate) given_names: Option<Box<[String; 2]>>,
    pub(crate) statement: Option<Statement>,
    /// Whether the game's text named the variant, and whether it ended in a result. A line that is
    /// written for the game then does so too.
    pub(crate) has_prefix: bool,
    pub(crate) ends_in_result: bool,
}

/// Tags are equal if they say the same, wherever their text said it.
impl PartialEq for Tags<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
            && self.given_names == other.given_names
            && self.statement == other.statement
    }
}

impl Tags<'_> {
    /// The tags of a game between X and O, who have these `names`.
    #[must_use]
    pub fn between(names: [&str; 2]) -> Self {
        let mut tags = Self { label: Some(label::of_names(&names).into()), ..Self::default() };
        tags.set_names(&names);
        tags
    }

    /// Adds that the `loser` resigned.
    #[must_use]
    pub fn resigned(self, loser: Player) -> Self {
        self.closed(&label::resignation(loser), Statement::resignation(loser))
    }

    /// Adds that the `loser` forfeited, with a word for the `cause`.
    #[must_use]
    pub fn forfeited(self, loser: Player, cause: &str) -> Self {
        let closing = label::forfeit(self.names().as_ref(), loser, cause);
        self.closed(&closing, Statement::forfeit(loser))
    }

    fn closed(self, closing: &str, statement: Statement) -> Self {
        let label = Some(label::closed(self.label(), closing).into());
        Self { label, statement: Some(statement), ..self }
    }

    /// Whether a label can hold these `names` of X and O, however their game ends. It can't if one
    /// has ` v ` in it, say.
    ///
    /// ```
    /// use supertoe::Tags;
    ///
    /// assert!(Tags::can_label(["a vs b", "c"]) && !Tags::can_label(["a v b", "c"]));
    /// ```
    #[must_use]
    pub fn can_label(names: [&str; 2]) -> bool {
        let forfeited = |loser| Self::between(names).forfeited(loser, "crash");
        [Self::between(names), forfeited(Player::X), forfeited(Player::O)].iter().all(|tags| {
            let read = Tags::of_label(tags.label());
            read.players() == Some(names.map(Cow::from)) && read.statement == tags.statement
        })
    }

    /// What the file calls the game. A byte that is not text is spelled out, as in `M\xE4e`.
    #[must_use]
    #[inline]
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The names of X and O, if both are known.
    #[must_use]
    #[inline]
    pub fn players(&self) -> Option<[Cow<'_, str>; 2]> {
        self.names().filter(|names| names.iter().all(|name| name != UNKNOWN))
    }

    /// Whether the file has no other place for the players than the label, where a title or a remark
    /// can't be told from a part of a name.
    #[must_use]
    pub fn has_players_only_in_label(&self) -> bool {
        self.given_names.is_none()
    }

    /// The result that is stated, which the board may not show, or may contradict.
    #[must_use]
    #[inline]
    pub fn stated(&self) -> Option<Outcome> {
        self.statement.map(|statement| statement.result)
    }

    /// The same tags, borrowing nothing.
    #[must_use]
    pub fn into_owned(self) -> Tags<'static> {
        let Self { label, given_names, statement, has_prefix, ends_in_result } = self;
        let label = label.map(|label| label.into_owned().into());
        Tags { label, given_names, statement, has_prefix, ends_in_result }
    }

    /// The names of X and O, of which one may be [unknown](UNKNOWN).
    #[inline]
    pub(crate) fn names(&self) -> Option<[Cow<'_, str>; 2]> {
        match &self.given_names {
            Some(names) => Some(names.each_ref().map(Cow::from)),
            None => label::names(self.label()?),
        }
    }

    /// Whether any of its text may differ from the file's bytes.
    #[inline]
    pub(crate) fn has_copied_text(&self) -> bool {
        matches!(self.label, Some(Cow::Owned(_))) || self.given_names.is_some()
    }

    /// Takes the `names` of X and O, unless both are empty.
    pub(crate) fn set_names(&mut self, names: &[impl AsRef<str>; 2]) {
        let names = names.each_ref().map(|name| name.as_ref().trim());
        let tidy = |name: &str| {
            label::with_plain_spaces(if name.is_empty() { UNKNOWN } else { name }).into()
        };
        self.given_names = (names != [""; 2]).then(|| names.map(tidy).into());
    }

    /// Takes a `new` statement, which can only add a cause to an earlier one. Returns `false` if it
    /// has another result.
    pub(crate) fn state(&mut self, new: Statement) -> bool {
        let earlier = self.statement.get_or_insert(new);
        let agrees = earlier.result == new.result;
        if agrees && earlier.ending == Ending::Stated {
            *earlier = new;
        }
        agrees
    }

    /// The same tags without the result, in the label too.
    pub(super) fn without_result(&self) -> Tags<'static> {
        let label = self.label().map(|label| {
            let plain = label::with_plain_spaces(label);
            let closing = label::closing_between(&plain, self.given_names.as_deref());
            closing.map_or(label, |closing| closing.rest).to_owned()
        });
        let label = label.filter(|label| !label.is_empty()).map(Cow::from);
        let given_names = self.given_names.clone();
        Tags { label, given_names, has_prefix: self.has_prefix, ..Tags::default() }
    }
}

impl<'a> Tags<'a> {
    /// All that the text of a record says besides its moves.
    #[inline]
    pub(crate) fn of_record(has_prefix: bool, result: Option<Outcome>) -> Self {
        let statement = result.map(Statement::of);
        Self { statement, has_prefix, ends_in_result: result.is_some(), ..Self::default() }
    }

    /// All that a `label` says.
    pub(crate) fn of_label(label: Option<&'a str>) -> Self {
        let statement = |label| label::closing(&label::with_plain_spaces(label))?.statement;
        Self {
            label: label.map(Cow::from),
            statement: label.and_then(statement),
            ..Self::default()
        }
    }
}
