//! Who plays each side, and what they are called in saved games.

use crate::escape;
use crate::game::Tags;
use crate::rules::Player;

/// The name of a person who plays the computer and has given none.
const YOU: &str = "you";

/// Who plays each side, and what they are called in saved games.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Seats {
    /// The computer's side, unless two people play.
    pub computer: Option<Player>,
    /// The names of X and O, unless two people play who have given none.
    names: Option<[String; 2]>,
}

/// Why some names can't be those of a game's players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeatsError {
    /// There are too many, or too few.
    #[error("each person who plays needs one name")]
    Count,
    /// Both are this one.
    #[error("both players would be called `{0}`")]
    Same(String),
    /// A label can't hold these two.
    #[error("a game that is saved as `{0} v {1}` would not read back")]
    Unreadable(String, String),
}

impl Seats {
    /// Seats the `people` who have given their names, X first, and perhaps a `computer` by its side and
    /// its name.
    ///
    /// # Errors
    ///
    /// Fails if people have given names that a saved game can't have.
    pub fn new(people: &[String], computer: Option<(Player, &str)>) -> Result<Self, SeatsError> {
        let mut names: Vec<String> =
            people.iter().map(|name| escape::controls(name.trim()).into()).collect();
        if let Some((side, name)) = computer {
            names.extend(people.is_empty().then(|| YOU.into()));
            names.insert(side.index(), name.into());
        }
        let names = <[String; 2]>::try_from(names).ok();
        let can_label = |[x, o]: &[String; 2]| Tags::can_label([x, o]);
        match names {
            _ if people.is_empty() => {}
            None => return Err(SeatsError::Count),
            Some([x, o]) if x == o => return Err(SeatsError::Same(x)),
            Some([x, o]) if !Tags::can_label([&x, &o]) => return Err(SeatsError::Unreadable(x, o)),
            Some(_) => {}
        }
        Ok(Self { computer: computer.map(|(side, _)| side), names: names.filter(can_label) })
    }

    /// A side, and against the computer also who plays it.
    #[must_use]
    pub fn name(&self, player: Player) -> String {
        match self.computer {
            None => player.to_string(),
            Some(side) if side == player => format!("{player} (the computer)"),
            Some(_) => format!("{player} (you)"),
        }
    }

    /// Whether the one who has given these `names` played O in a `saved` game.
    #[must_use]
    pub fn was_second(names: &[String], saved: &Tags<'_>) -> bool {
        let name = names.first().map_or(YOU, |name| name.trim());
        saved.players().is_some_and(|[x, o]| o == name && x != name)
    }

    /// What a saved game says of its players.
    #[must_use]
    pub fn tags(&self) -> Tags<'static> {
        self.names.as_ref().map(|[x, o]| Tags::between([x, o])).unwrap_or_default()
    }
}
