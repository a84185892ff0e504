//! The score of a match so far.

use std::collections::HashSet;
use std::hash::BuildHasher;

use supertoe::Record;
use supertoe::opponent::Value;

use super::game::FinishedGame;
use crate::arena::protocol::Cause;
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
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pairs,
    pub forfeits: Vec<Forfeited>,
}

impl Tally {
    /// Counts the outcome of a pair, whose two games have already been counted.
    pub fn add_pair(&mut self, values: [Value; 2]) {
        self.pairs.0[values.into_iter().map(|value| value as usize).sum::<usize>()] += 1;
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points of each player. A draw is a half.
    pub fn points(&self) -> [f64; 2] {
        [self.wins, self.losses].map(|wins| wins as f64 + self.draws as f64 / 2.0)
    }

    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points()[0] / self.games() as f64 }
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
        match value {
            Value::Win => tally.wins += 1,
            Value::Draw => tally.draws += 1,
            Value::Loss => tally.losses += 1,
        }
        match game.forfeit.as_ref().map(|forfeit| forfeit.cause) {
            Some(cause) => {
                tally.forfeits.push(Forfeited { game: game.number, player: game.mover(), cause });
            }
            None => self.repeats.add(game.players, game.position.record()),
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies.iter().map(Tally::games).sum()
    }

    /// Each player's place in the list with its points and games, the best first.
    pub fn standings(&self, players: usize) -> Vec<(usize, f64, u64)> {
        let mut rows: Vec<_> = (0..players).map(|player| (player, 0.0, 0)).collect();
        for tally in &self.tallies {
            for (player, points) in tally.players.into_iter().zip(tally.points()) {
                rows[player].1 += points;
                rows[player].2 += tally.games();
            }
        }
        rows.sort_by(|left, right| right.1.total_cmp(&left.1));
        rows
    }
}
