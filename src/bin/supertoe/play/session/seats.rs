//! Who plays each side, and what they are called in saved games.

use anyhow::ensure;
use supertoe::{Game, Player, Position, Tags, escape};

use crate::arena::player::{self, PlayerSpec};

/// The name of a person who plays the computer and has given none.
const YOU: &str = "you";

#[derive(Clone, Debug, Default)]
pub struct Seats {
    /// The computer's side, unless two people play.
    pub computer: Option<Player>,
    /// The names of X and O, unless two people play who have given none.
    names: Option<[String; 2]>,
}

impl Seats {
    /// Seats the `people` who have given their names, and perhaps a computer on its side.
    pub fn new(people: &[String], computer: Option<(Player, &PlayerSpec)>) -> anyhow::Result<Self> {
        let person = |index: usize, unnamed: &str| {
            people.get(index).map_or(unnamed.into(), |name| escape::controls(name.trim()).into())
        };
        let (room, names) = match computer {
            None => (2, [person(0, "X"), person(1, "O")]),
            Some((Player::O, spec)) => (1, [person(0, YOU), player::respelled(&spec.to_string())]),
            Some((Player::X, spec)) => (1, [player::respelled(&spec.to_string()), person(0, YOU)]),
        };
        let [x, o] = names.each_ref().map(String::as_str);
        let can_label = Tags::can_label([x, o]);
        if !people.is_empty() {
            ensure!(people.len() == room, "--name takes one name for each person who plays");
            ensure!(x != o, "--name: both players would be called `{x}`");
            ensure!(can_label, "--name: a game that is saved as `{x} v {o}` would not read back");
        }
        let has_names = can_label && (computer.is_some() || !people.is_empty());
        Ok(Self { computer: computer.map(|(side, _)| side), names: has_names.then_some(names) })
    }

    /// Whether the one who has given these `names` played O in a `saved` game.
    pub fn was_second(names: &[String], saved: &Tags<'_>) -> bool {
        let name = names.first().map_or(YOU, |name| name.trim());
        saved.players().is_some_and(|[x, o]| o == name && x != name)
    }

    pub fn tags(&self) -> Tags<'static> {
        self.names.as_ref().map(|[x, o]| Tags::between([x, o])).unwrap_or_default()
    }

    /// The game as it stands.
    pub fn game(&self, position: &Position) -> Game<'static> {
        Game::of_position(position, self.tags())
    }
}
