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
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Interval {
    /// Half its width, if that is finite.
    pub fn error(self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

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
    pub fn interval(self) -> Option<Interval> {
        let (mean, error) = self.estimate()?;
        Some(Interval { low: elo(mean - Z_95 * error), high: elo(mean + Z_95 * error) })
    }

    /// The likelihood of superiority: the chance that the first player is the stronger.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_an_interval_are_those_of_the_score() {
        for (pairs, expected) in [
            ([1, 0, 9, 1, 39], [Some(265.0), Some(507.0)]),
            ([6, 0, 4, 0, 0], [Some(-518.0), Some(-106.0)]),
            ([1, 0, 3, 1, 5], [Some(16.0), Some(440.0)]),
            ([0, 0, 1, 0, 9], [Some(311.0), None]),
        ] {
            let Interval { low, high } = Pairs(pairs).interval().unwrap();
            assert_eq!([low, high].map(|end| end.map(f64::round)), expected);
        }
    }

    #[test]
    fn half_the_interval_agrees_with_fastchess() {
        for (pairs, error) in
            [([34, 54, 63, 64, 75], "27.65"), ([332, 433, 498, 333, 334], "10.33")]
        {
            assert_eq!(format!("{:.2}", Pairs(pairs).interval().unwrap().error().unwrap()), error);
        }
    }

    #[test]
    fn the_likelihood_of_superiority_follows_the_normal_distribution() {
        // The mean is 1.64 standard errors below a half.
        assert!((Pairs([332, 433, 498, 333, 334]).superiority() - 0.0505).abs() < 0.001);
    }

    #[test]
    fn pairs_that_are_few_or_alike_get_a_sign_test_and_no_interval() {
        for (pairs, superiority) in [
            ([0, 0, 0, 0, 0], 0.5),
            ([0, 0, 0, 1, 0], 0.75),
            ([1, 0, 0, 1, 2], 13.0 / 16.0),
            ([1, 1, 0, 0, 2], 0.5),
            ([0, 0, 9, 0, 0], 0.5),
            ([0, 7, 0, 0, 0], 1.0 / 256.0),
            ([0, 0, 0, 0, 1 << 40], 1.0),
        ] {
            assert_eq!((Pairs(pairs).interval(), Pairs(pairs).superiority()), (None, superiority));
        }
    }
}
