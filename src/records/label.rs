//! What a label can say: who played, and who gave the game up.

use crate::rules::{Outcome, Player};

/// What stands between the names of X and O.
const VERSUS: &str = " v ";

/// What a game's label says about it.
///
/// ```
/// use supertoe::{Outcome, Player, records::Label};
///
/// let label = Label::new("deep v wide; wide forfeits: timeout");
/// assert_eq!(label.players(), Some(["deep", "wide"]));
/// assert_eq!(label.stated(), Some(Outcome::Won(Player::X)));
/// assert_eq!(Label::new("a v b v c").players(), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Label<'a>(&'a str);

impl<'a> Label<'a> {
    /// The label with this text.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The names of X and O, if the label is `A v B` and can be split in no other way. A forfeit may
    /// follow them.
    #[must_use]
    pub fn players(self) -> Option<[&'a str; 2]> {
        let names = ending(self.0).map_or(self.0, |ending| ending.rest);
        let is_clear = names.find(VERSUS) == names.rfind(VERSUS);
        Some(players(names).filter(|_| is_clear)?.map(str::trim))
    }

    /// The result, if the label tells which side resigned or forfeited.
    #[must_use]
    pub fn stated(self) -> Option<Outcome> {
        Some(Outcome::Won(ending(self.0)?.loser?.other()))
    }
}

/// A label's word that a game was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ending<'a> {
    /// The label before that.
    pub(super) rest: &'a str,
    /// `None` if the label does not show which side the named player had.
    pub(super) loser: Option<Player>,
    /// Whether the loser forfeited, rather than resigned.
    pub(super) is_forfeit: bool,
}

/// The two names of a label such as `A v B`.
pub(super) fn players(label: &str) -> Option<[&str; 2]> {
    let names = <[&str; 2]>::from(label.split_once(VERSUS)?);
    names.iter().all(|name| !name.trim().is_empty()).then_some(names)
}

/// Reads `X resigns`, `O resigns` or `A v B; NAME forfeits: CAUSE`.
#[inline]
pub(super) fn ending(label: &str) -> Option<Ending<'_>> {
    // Most labels are ruled out at once.
    let may_end = label.ends_with('s') || memchr::memchr(b':', label.as_bytes()).is_some();
    may_end.then(|| read_ending(label))?
}

#[inline(never)]
fn read_ending(label: &str) -> Option<Ending<'_>> {
    if let Some(side) = label.strip_suffix(" resigns").and_then(side) {
        return Some(Ending { rest: "", loser: Some(side), is_forfeit: false });
    }
    let before =
        label.rmatch_indices(':').find_map(|(at, _)| label[..at].strip_suffix(" forfeits"))?;
    // A name may hold the separator too, so the last few are tried.
    let readings = before.rmatch_indices("; ").take(16).map(|(at, separator)| {
        let (rest, name) = (&before[..at], &before[at + separator.len()..]);
        Ending { rest, loser: side_of(name, rest), is_forfeit: true }
    });
    readings.min_by_key(|ending| ending.loser.is_none())
}

fn side(letter: &str) -> Option<Player> {
    [Player::X, Player::O].into_iter().find(|side| side.name().eq_ignore_ascii_case(letter))
}

/// The side that `name` has among the `players` of `A v B`.
fn side_of(name: &str, players: &str) -> Option<Player> {
    let is_first = players.strip_prefix(name).is_some_and(|rest| rest.starts_with(VERSUS));
    let is_second = players.strip_suffix(name).is_some_and(|rest| rest.ends_with(VERSUS));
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
            ("deep v wide; wide forfeits: crash", Some(Some(Player::O))),
            ("deep v wide; deep forfeits: timeout", Some(Some(Player::X))),
            ("a; b v c v d; a; b forfeits: illegal", Some(Some(Player::X))),
            ("o v x; o forfeits: crash", Some(Some(Player::X))),
            ("round 1; O forfeits: timeout", Some(Some(Player::O))),
            ("deep v deep; deep forfeits: crash", Some(None)),
            ("deep v wide; tall forfeits: crash", Some(None)),
            ("Max resigns", None),
            ("forfeits: none", None),
        ] {
            assert_eq!(ending(label).map(|ending| ending.loser), loser, "{label}");
        }
    }
}
