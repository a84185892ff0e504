//! Who scored what against whom, and the ranking that follows from it.

use std::collections::HashMap;
use std::iter::Sum;
use std::ops::AddAssign;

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
        let mut sum = Self::default();
        scores.for_each(|score| sum += score);
        sum
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// Each player's score against each one that it has met.
#[derive(Default)]
pub struct Scoreboard {
    /// The players are numbered as they come, so that a name is kept only once.
    numbers: HashMap<String, usize>,
    /// For each two that have met, the score of the one with the lower number, which comes first.
    scores: HashMap<[usize; 2], Score>,
}

/// A player's row in the ranking.
pub struct Standing<'a> {
    pub name: &'a str,
    pub total: Score,
    /// Its Elo and half the 95% interval of that, to hundredths, if the games determine them.
    pub elo: Option<(f64, f64)>,
    dominance: isize,
    number: usize,
    scoreboard: &'a Scoreboard,
}

impl Standing<'_> {
    /// Its score against an `other` player, if they have met.
    pub fn against(&self, other: &Self) -> Option<Score> {
        let score = |players| self.scoreboard.scores.get(&players).copied();
        score([self.number, other.number])
            .or(score([other.number, self.number]).map(Score::reversed))
    }
}

/// Two `players` in ascending order, and the `score` of the one that is then the first.
fn ordered([first, second]: [usize; 2], score: Score) -> ([usize; 2], Score) {
    if first < second { ([first, second], score) } else { ([second, first], score.reversed()) }
}

impl Scoreboard {
    pub fn players(&self) -> usize {
        self.numbers.len()
    }

    /// Adds some games between two players. The `score` is the first one's.
    pub fn add(&mut self, names: [&str; 2], score: Score) {
        if score.games() > 0 {
            let (players, score) = ordered(names.map(|name| self.number(name)), score);
            *self.scores.entry(players).or_default() += score;
        }
    }

    fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.players());
            self.players() - 1
        })
    }

    /// The players, the best first. All is worked out in the order of their names, which equal ones
    /// keep, so the order of the games makes no difference.
    pub fn rank(&self) -> Vec<Standing<'_>> {
        let mut players: Vec<_> = self.numbers.iter().collect();
        players.sort_unstable();
        let mut places = vec![0; players.len()];
        players.iter().enumerate().for_each(|(place, &(_, &number))| places[number] = place);

        let (mut totals, mut encounters) = (vec![Score::default(); players.len()], Vec::new());
        for (numbers, &score) in &self.scores {
            let (players, score) = ordered(numbers.map(|number| places[number]), score);
            let scores = [score, score.reversed()];
            players.into_iter().zip(scores).for_each(|(player, score)| totals[player] += score);
            encounters.push(Encounter { players, points: scores.map(Score::points) });
        }
        encounters.sort_unstable_by_key(|encounter| encounter.players);

        let rated = players.iter().zip(totals).zip(rate(players.len(), &encounters));
        let mut ranking: Vec<_> = rated
            .map(|((&(name, &number), total), Rating { dominance, elo })| {
                let elo = elo.map(|(elo, error)| (rounded(elo, 2), rounded(error, 2)));
                Standing { name, total, elo, dominance, number, scoreboard: self }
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
