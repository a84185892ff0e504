//! Who scored what against whom, and the ranking that follows from it.

use std::collections::HashMap;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Serialize, Serializer};

use super::{Encounter, Rating, rate, rounded};
use crate::game::Value;

/// Some games, from one player's side.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    /// The games that it won.
    pub wins: u64,
    /// Those that it drew.
    pub draws: u64,
    /// Those that it lost.
    pub losses: u64,
}

impl Score {
    /// The same games from the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// How many there are.
    #[must_use]
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw is half a point.
    #[must_use]
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points for a game, from 0 to 1.
    #[must_use]
    pub fn mean(self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }
}

impl From<Value> for Score {
    fn from(value: Value) -> Self {
        let [wins, draws, losses] =
            [Value::Win, Value::Draw, Value::Loss].map(|it| u64::from(it == value));
        Self { wins, draws, losses }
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
#[derive(Debug, Default)]
pub struct Scoreboard {
    /// The players are numbered as they come, so that a name is kept only once.
    numbers: HashMap<String, usize>,
    /// For each two that have met, the score of the one with the lower number, which comes first.
    scores: HashMap<[usize; 2], Score>,
}

/// A player's row in the ranking.
#[derive(Debug)]
pub struct Standing<'a> {
    /// Its name.
    pub name: &'a str,
    /// All its games.
    pub total: Score,
    /// Its Elo and half the 95% interval of that, to hundredths, if the games determine them.
    pub elo: Option<(f64, f64)>,
    dominance: isize,
    number: usize,
    scoreboard: &'a Scoreboard,
}

impl Standing<'_> {
    /// Its score against an `other` player, if they have met.
    #[must_use]
    pub fn against(&self, other: &Self) -> Option<Score> {
        let score = |players| self.scoreboard.scores.get(&players).copied();
        score([self.number, other.number])
            .or(score([other.number, self.number]).map(Score::reversed))
    }
}

#[derive(Serialize)]
struct StandingObject<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    points: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
}

/// The object that `standings` gives.
impl Serialize for Standing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, total: total @ Score { wins, draws, losses }, .. } = *self;
        let (games, points) = (total.games(), total.points());
        let (elo, elo_error) = self.elo.unzip();
        StandingObject { name, games, wins, draws, losses, points, elo, elo_error }
            .serialize(serializer)
    }
}

/// Two `players` in ascending order, and the `score` of the one that is then the first.
fn ordered([first, second]: [usize; 2], score: Score) -> ([usize; 2], Score) {
    if first < second { ([first, second], score) } else { ([second, first], score.reversed()) }
}

impl Scoreboard {
    /// How many players it has.
    #[must_use]
    pub fn players(&self) -> usize {
        self.numbers.len()
    }

    /// Adds some games between two players. The `score` is the first one's. Games against oneself say
    /// nothing, and are left out.
    pub fn add(&mut self, names: [&str; 2], score: Score) {
        if score.games() > 0 && names[0] != names[1] {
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
    #[must_use]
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
