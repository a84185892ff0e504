//! What pairs of games say about the lead of one player over another.
//!
//! The two games of an opening are not independent, so the sample is the pair, which has five
//! outcomes: the pentanomial model, as in fastchess and Fishtest.

use std::f64::consts::SQRT_2;

use super::elo::{Z_95, elo};

/// The score of each outcome of a pair, for each game.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// With fewer pairs than this, their variance is too rough to conclude from.
const FEW_PAIRS: u64 = 5;

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

/// The 95% interval of a lead in Elo. An end that is infinite is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    /// Its lower end.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Interval {
    /// Half its width, if that is finite.
    #[must_use]
    pub fn error(self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }
}

impl Pairs {
    /// How many there are.
    #[must_use]
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether they are too few to conclude from.
    #[must_use]
    pub fn are_few(self) -> bool {
        self.count() < FEW_PAIRS
    }

    /// The mean score and its standard error, unless the pairs are few or all alike.
    fn estimate(self) -> Option<(f64, f64)> {
        let count = self.count() as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            self.0.into_iter().zip(SCORES).map(|(n, score)| n as f64 * value(score)).sum::<f64>()
                / count
        };
        let mean = mean_of(&|score| score);
        let error = (mean_of(&|score| (score - mean).powi(2)) / count).sqrt();
        (!self.are_few() && error > 0.0).then_some((mean, error))
    }

    /// The interval, unless the pairs are few or all alike. It is symmetric in score, not in Elo.
    #[must_use]
    pub fn interval(self) -> Option<Interval> {
        let (mean, error) = self.estimate()?;
        Some(Interval { low: elo(mean - Z_95 * error), high: elo(mean + Z_95 * error) })
    }

    /// The likelihood of superiority: the chance that the first player is the stronger.
    #[must_use]
    pub fn superiority(self) -> f64 {
        let Self([lost, half_lost, _, half_won, won]) = self;
        match self.estimate() {
            Some((mean, error)) => 0.5 * libm::erfc((0.5 - mean) / (error * SQRT_2)),
            None => sign_test(won + half_won, lost + half_lost),
        }
    }
}

/// The chance that tosses of a fair coin give fewer wins than these, with half the chance of as many:
/// the mid-p sign test.
fn sign_test(wins: u64, losses: u64) -> f64 {
    if wins > losses {
        return 1.0 - sign_test(losses, wins);
    }
    let tosses = (wins + losses) as f64;
    let (mut fewer, mut as_many) = (0.0, 0.5_f64.powf(tosses));
    for count in (0..wins).map(|count| count as f64) {
        fewer += as_many;
        as_many *= (tosses - count) / (count + 1.0);
    }
    fewer + as_many / 2.0
}
