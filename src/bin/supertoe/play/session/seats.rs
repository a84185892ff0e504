//! Who plays each side, and what they are called in saved games.

use anyhow::{Context, ensure};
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
        let mut names: Vec<String> =
            people.iter().map(|name| escape::controls(name.trim()).into()).collect();
        if let Some((side, spec)) = computer {
            names.extend(people.is_empty().then(|| YOU.into()));
            names.insert(side as usize, player::respelled(&spec.to_string()));
        }
        let names = <[String; 2]>::try_from(names).ok();
        let can_label = |[x, o]: &[String; 2]| Tags::can_label([x, o]);
        if !people.is_empty() {
            let names @ [x, o] =
                names.as_ref().context("--name takes one name for each person who plays")?;
            ensure!(x != o, "--name: both players would be called `{x}`");
            ensure!(
                can_label(names),
                "--name: a game that is saved as `{x} v {o}` would not read back"
            );
        }
        Ok(Self { computer: computer.map(|(side, _)| side), names: names.filter(can_label) })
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
