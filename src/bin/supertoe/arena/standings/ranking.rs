//! Who scored what against whom, and the ranking that follows from it.

use std::collections::BTreeMap;
use std::iter::Sum;

use supertoe::opponent::Value;

use crate::arena::statistics::{Encounter, Rating, rate, rounded};

/// Some games, from one player's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    pub fn add(&mut self, value: Value) {
        match value {
            Value::Win => self.wins += 1,
            Value::Draw => self.draws += 1,
            Value::Loss => self.losses += 1,
        }
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw is half a point.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points for a game, from 0 to 1.
    pub fn mean(self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }
}

impl From<Value> for Score {
    fn from(value: Value) -> Self {
        let mut score = Self::default();
        score.add(value);
        score
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self {
            wins: sum.wins + score.wins,
            draws: sum.draws + score.draws,
            losses: sum.losses + score.losses,
        })
    }
}

/// Each player's score against each one that it has met.
#[derive(Default)]
pub struct Scoreboard(BTreeMap<String, BTreeMap<String, Score>>);

/// A player's row in the ranking.
pub struct Standing<'a> {
    pub name: &'a str,
    pub total: Score,
    pub against: &'a BTreeMap<String, Score>,
    /// Its Elo and half the 95% interval of that, to hundredths, if the games determine them.
    pub elo: Option<(f64, f64)>,
    dominance: isize,
}

impl Scoreboard {
    /// Adds some games between two players. The `score` is the first one's.
    pub fn add(&mut self, [first, second]: [&str; 2], score: Score) {
        if score.games() == 0 {
            return;
        }
        for (player, other, score) in [(first, second, score), (second, first, score.reversed())] {
            let known = self.0.entry(player.into()).or_default().entry(other.into()).or_default();
            *known = [*known, score].into_iter().sum();
        }
    }

    /// The players, the best first. Equal ones are in the order of their names, so the order of the
    /// games makes no difference.
    pub fn rank(&self) -> Vec<Standing<'_>> {
        let numbers: BTreeMap<_, usize> = self.0.keys().zip(0..).collect();
        let mut encounters = Vec::new();
        for (first, against) in self.0.values().enumerate() {
            encounters.extend(against.iter().map(|(other, score)| Encounter {
                players: [first, numbers[other]],
                points: [score.points(), score.reversed().points()],
            }));
        }
        encounters.retain(|Encounter { players: [first, second], .. }| first < second);

        let rated = self.0.iter().zip(rate(numbers.len(), &encounters));
        let mut ranking: Vec<_> = rated
            .map(|((name, against), Rating { dominance, elo })| {
                let elo = elo.map(|(elo, error)| (rounded(elo, 2), rounded(error, 2)));
                Standing { name, total: against.values().copied().sum(), against, elo, dominance }
            })
            .collect();
        ranking.sort_by(|worse, better| {
            let elo = |standing: &Standing<'_>| standing.elo.map_or(0.0, |(elo, _)| elo);
            (better.dominance.cmp(&worse.dominance))
                .then(elo(better).total_cmp(&elo(worse)))
                .then(better.total.mean().total_cmp(&worse.total.mean()))
        });
        ranking
    }
}
