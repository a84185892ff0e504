//! What a label can say: `A v B`, and then perhaps `; X resigns` or `; NAME forfeits: CAUSE`.

use std::borrow::Cow;

use super::ending::Statement;
use crate::rules::Player;

/// What stands between the names of X and O, and what may stand there if the first is missing.
const VERSUS: [&str; 2] = [" v ", " vs "];

/// What stands before a resignation or a forfeit.
const SEPARATOR: &str = "; ";

/// The end of a label, where it says that the game was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Closing<'a> {
    /// The label before that.
    pub(crate) rest: &'a str,
    /// `None` if the label does not show which side the named player had.
    pub(crate) statement: Option<Statement>,
}

/// `text` with its no-break spaces, which come from copying a web page, as ordinary ones.
#[inline]
pub(crate) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let has_any = !text.is_ascii() && text.contains('\u{A0}');
    if has_any { text.replace('\u{A0}', " ").into() } else { text.into() }
}

/// As [`str::trim`], but faster for the usual text, which starts and ends in visible ASCII.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() { text } else { text.trim() }
}

/// The label for the players with these `names`.
pub(crate) fn of_names([x, o]: &[impl AsRef<str>; 2]) -> String {
    [x.as_ref(), o.as_ref()].join(VERSUS[0])
}

/// A `label` with a `closing` after it.
pub(crate) fn closed(label: Option<&str>, closing: &str) -> String {
    label.map_or_else(|| closing.into(), |label| [label, closing].join(SEPARATOR))
}

/// The closing that says that the `loser` resigned.
pub(crate) fn resignation(loser: Player) -> String {
    format!("{loser} resigns")
}

/// The closing that says that the `loser` forfeited, by name if the `names` tell the sides apart.
pub(crate) fn forfeit(names: Option<&[impl AsRef<str>; 2]>, loser: Player, cause: &str) -> String {
    match names.filter(|[x, o]| x.as_ref() != o.as_ref()) {
        Some(names) => format!("{} forfeits: {cause}", names[loser.index()].as_ref()),
        None => format!("{loser} forfeits: {cause}"),
    }
}

/// The names of X and O, if the `label` has them and can be split in only one way.
#[inline]
pub(crate) fn names(label: &str) -> Option<[Cow<'_, str>; 2]> {
    match with_plain_spaces(label) {
        Cow::Borrowed(label) => split(label).map(|[x, o]| [x.into(), o.into()]),
        Cow::Owned(label) => Some(split(&label)?.map(|name| name.to_owned().into())),
    }
}

#[expect(clippy::inline_always, reason = "a call would have the names copied")]
#[inline(always)]
fn split(label: &str) -> Option<[&str; 2]> {
    let text = closing(label).map_or(label, |closing| closing.rest);
    let places = |word: &'static str| {
        let starts = memchr::memchr_iter(b'v', text.as_bytes()).filter_map(|at| at.checked_sub(1));
        starts.filter(move |&start| text.as_bytes()[start..].starts_with(word.as_bytes()))
    };
    let (word, start, is_only) = VERSUS.into_iter().find_map(|word| {
        let mut places = places(word);
        Some((word, places.next()?, places.next().is_none()))
    })?;
    let names = [&text[..start], &text[start + word.len()..]].map(trim);
    (is_only && !names.contains(&"")).then_some(names)
}

/// A quick test that rules out most labels without a closing.
#[inline]
pub(crate) fn may_be_closed(label: &str) -> bool {
    label.ends_with('s') || memchr::memchr(b':', label.as_bytes()).is_some()
}

/// The closing of a `label` that has [plain spaces](with_plain_spaces).
#[inline]
pub(crate) fn closing(label: &str) -> Option<Closing<'_>> {
    may_be_closed(label).then(|| read_closing(label))?
}

/// As [`closing`], but a forfeit by one of the players' `names` takes priority over other readings.
pub(crate) fn closing_between<'a>(
    label: &'a str,
    names: Option<&[String; 2]>,
) -> Option<Closing<'a>> {
    // A label that is only the two names has no closing, even if a name looks like one.
    let is_only = |[x, o]: &[String; 2]| {
        label.strip_prefix(x).and_then(|rest| rest.strip_suffix(o)) == Some(VERSUS[0])
    };
    if names.is_some_and(is_only) {
        return None;
    }
    let by_name = |loser: Player| {
        let names = names.filter(|[x, o]| x != o)?;
        let rest = before_forfeits(label)?.strip_suffix(&names[loser.index()])?;
        let rest = if rest.is_empty() { rest } else { rest.strip_suffix(SEPARATOR)? };
        Some(Closing { rest, statement: Some(Statement::forfeit(loser)) })
    };
    let readings = [Player::X, Player::O].into_iter().filter_map(by_name);
    readings.min_by_key(|closing| closing.rest.len()).or_else(|| closing(label))
}

/// The `label` up to the end of the name that forfeits.
fn before_forfeits(label: &str) -> Option<&str> {
    label.rmatch_indices(':').find_map(|(at, _)| label[..at].strip_suffix(" forfeits"))
}

#[inline(never)]
fn read_closing(label: &str) -> Option<Closing<'_>> {
    let ends_in_side = |text| {
        let (rest, letter) = str::rsplit_once(text, SEPARATOR).unwrap_or(("", text));
        Some((rest, side(letter)?))
    };
    if let Some((rest, loser)) = label.strip_suffix(" resigns").and_then(ends_in_side) {
        return Some(Closing { rest, statement: Some(Statement::resignation(loser)) });
    }
    let before = before_forfeits(label)?;
    if let Some(loser) = side(before) {
        return Some(Closing { rest: "", statement: Some(Statement::forfeit(loser)) });
    }
    // A name may hold the separator too, so the last few are tried.
    let readings = before.rmatch_indices(SEPARATOR).take(16).map(|(at, _)| {
        let (rest, name) = (&before[..at], &before[at + SEPARATOR.len()..]);
        Closing { rest, statement: side_of(name, rest).map(Statement::forfeit) }
    });
    readings.min_by_key(|closing| closing.statement.is_none())
}

fn side(letter: &str) -> Option<Player> {
    [Player::X, Player::O].into_iter().find(|side| side.name().eq_ignore_ascii_case(letter))
}

/// The side that `name` has among the `players` of `A v B`.
fn side_of(name: &str, players: &str) -> Option<Player> {
    let versus = if players.contains(VERSUS[0]) { VERSUS[0] } else { VERSUS[1] };
    let is_first = players.strip_prefix(name).is_some_and(|rest| rest.starts_with(versus));
    let is_second = players.strip_suffix(name).is_some_and(|rest| rest.ends_with(versus));
    match (is_first, is_second) {
        (true, false) => Some(Player::X),
        (false, true) => Some(Player::O),
        (false, false) => side(name),
        (true, true) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loser_is_found_by_name() {
        for (label, loser) in [
            ("X resigns", Some(Some(Player::X))),
            ("o v x; O resigns", Some(Some(Player::O))),
            ("O forfeits: timeout", Some(Some(Player::O))),
            ("deep v wide; wide forfeits: crash", Some(Some(Player::O))),
            ("deep vs wide; deep forfeits: timeout", Some(Some(Player::X))),
            ("a; b v c v d; a; b forfeits: illegal", Some(Some(Player::X))),
            ("o v x; o forfeits: crash", Some(Some(Player::X))),
            ("round 1; O forfeits: timeout", Some(Some(Player::O))),
            ("deep v deep; deep forfeits: crash", Some(None)),
            ("deep v wide; tall forfeits: crash", Some(None)),
            ("Max resigns", None),
            ("forfeits: none", None),
        ] {
            let found = closing(label).map(|closing| closing.statement.and_then(Statement::loser));
            assert_eq!(found, loser, "{label}");
        }
    }

    #[test]
    fn only_a_closing_is_cut_from_the_names() {
        for (label, expected) in [
            ("a v b; X resigns", Some(["a", "b"])),
            ("a\u{A0}vs\u{A0}b c", Some(["a", "b c"])),
            ("a vs b v c", Some(["a vs b", "c"])),
            ("Round 1: a v b; a long game", Some(["Round 1: a", "b; a long game"])),
            ("a v b v c vs d", None),
            ("a v v b", None),
            ("a v ; O resigns", None),
        ] {
            assert_eq!(names(label), expected.map(|names| names.map(Cow::from)), "{label}");
        }
    }
}
