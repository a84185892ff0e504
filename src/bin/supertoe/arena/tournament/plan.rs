//! What is to be played.

use anyhow::ensure;
use supertoe::Player;

use super::openings::Openings;
use crate::arena::player::PlayerSpec;
use crate::arena::protocol::TimeControl;
use crate::arena::statistics::Sprt;

/// A round robin. In each round, every two players play its opening from both sides.
pub struct Plan {
    pub players: Vec<PlayerSpec>,
    /// A name and a time control for each player.
    pub names: Vec<String>,
    pub controls: Vec<TimeControl>,
    pub openings: Openings,
    pub rounds: u64,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub jobs: usize,
}

impl Plan {
    /// Every two players, by their places in the list.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.players.len();
        (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub fn games(&self) -> u64 {
        2 * self.rounds * self.pairings().count() as u64
    }

    pub fn name(&self, player: usize) -> &str {
        &self.names[player]
    }

    /// The seed of a round's opening, whichever job plays it.
    pub fn opening_seed(&self, round: u64) -> u64 {
        self.seed_of(3 * round)
    }

    /// The seed of the player on one side of a game.
    pub fn player_seed(&self, game: u64, side: Player) -> u64 {
        self.seed_of(3 * game + 1 + side as u64)
    }

    /// The seed of one `part`. The multiplication keeps matches with close seeds from sharing
    /// games.
    fn seed_of(&self, part: u64) -> u64 {
        self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(part)
    }
}

/// A different name for each player. One that was given none is called as it is written, with a
/// number if that is taken.
pub fn names(players: &[PlayerSpec]) -> anyhow::Result<Vec<String>> {
    let is_given = |name: &String| players.iter().any(|player| player.name.as_ref() == Some(name));
    let mut names = Vec::new();
    for player in players {
        let name = player.name.clone().unwrap_or_else(|| {
            let (mut name, mut number) = (player.to_string(), 1);
            while names.contains(&name) || is_given(&name) {
                number += 1;
                name = format!("{player}-{number}");
            }
            name
        });
        ensure!(!names.contains(&name), "two players are named `{name}`");
        names.push(name);
    }
    Ok(names)
}
