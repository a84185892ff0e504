//! The score of a match so far.

use std::collections::HashSet;
use std::hash::BuildHasher;

use supertoe::Record;
use supertoe::opponent::Value;

use super::game::FinishedGame;
use crate::arena::protocol::Cause;
use crate::arena::standings::{Score, Scoreboard};
use crate::arena::statistics::Pairs;

/// How many games are compared to find repeats.
const COMPARED_GAMES: usize = 2000;

/// The user is told of repeats if more than one game in this many is one.
const TOLERATED_REPEATS: usize = 10;

/// A game that was lost by forfeit.
pub struct Forfeited {
    pub game: u64,
    pub player: usize,
    pub cause: Cause,
}

/// The games between two players, from the first one's side.
#[derive(Default)]
pub struct Tally {
    /// Their places in the list of players.
    pub players: [usize; 2],
    pub score: Score,
    pub pairs: Pairs,
    pub forfeits: Vec<Forfeited>,
}

impl Tally {
    /// Counts the outcome of a pair, whose two games have already been counted.
    pub fn add_pair(&mut self, values: [Value; 2]) {
        self.pairs.0[values.into_iter().map(|value| value as usize).sum::<usize>()] += 1;
    }
}

/// Counts the games that repeat an earlier one, among the first few thousand.
#[derive(Default)]
pub struct Repeats {
    hashes: HashSet<u64>,
    games: usize,
}

impl Repeats {
    pub fn add(&mut self, players: [usize; 2], record: &Record) {
        if self.games < COMPARED_GAMES {
            self.games += 1;
            self.hashes.insert(self.hashes.hasher().hash_one((players, record)));
        }
    }

    pub fn note(&self) -> Option<String> {
        let (games, repeats) = (self.games, self.games - self.hashes.len());
        (repeats * TOLERATED_REPEATS > games).then(|| {
            format!(
                "{repeats} of {games} games repeat an earlier one move for move, so the figures look \
                 surer than they are; vary them with --random-plies or --openings"
            )
        })
    }
}

pub struct Results {
    /// One for every two players.
    pub tallies: Vec<Tally>,
    pub repeats: Repeats,
}

impl Results {
    pub fn new(pairings: impl Iterator<Item = [usize; 2]>) -> Self {
        let tallies = pairings.map(|players| Tally { players, ..Tally::default() }).collect();
        Self { tallies, repeats: Repeats::default() }
    }

    /// Counts a game of the pairing with this index. Its `value` is for the pairing's first player.
    pub fn add_game(&mut self, pairing: usize, game: &FinishedGame, value: Value) {
        let tally = &mut self.tallies[pairing];
        tally.score.add(value);
        match game.forfeit.as_ref().map(|forfeit| forfeit.cause) {
            Some(cause) => {
                tally.forfeits.push(Forfeited { game: game.number, player: game.mover(), cause });
            }
            None => self.repeats.add(game.players, game.position.record()),
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.score.games()).sum()
    }

    /// The scores under the players' `names`.
    pub fn scoreboard(&self, names: &[String]) -> Scoreboard {
        let mut scoreboard = Scoreboard::default();
        for Tally { players, score, .. } in &self.tallies {
            scoreboard.add(players.map(|player| &*names[player]), *score);
        }
        scoreboard
    }
}
