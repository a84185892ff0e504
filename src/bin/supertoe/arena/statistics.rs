//! What pairs of games say about two players' strength.
//!
//! The two games of an opening are not independent, so the sample is the pair, which has five
//! outcomes: the pentanomial model, as in fastchess and Fishtest.

use std::f64::consts::SQRT_2;
use std::str::FromStr;

/// The standard deviations that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// The chance of each kind of wrong verdict in an SPRT.
const ERROR_RATE: f64 = 0.05;

/// The count that an SPRT gives to an outcome that never came, so that no hypothesis is impossible.
const UNSEEN: f64 = 1e-3;

/// The score of each outcome of a pair, for each game.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The lead in logistic Elo that gives `score`, if that is finite.
pub fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean score, and its standard error.
    fn mean(self) -> (f64, f64) {
        let count = self.count() as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            self.0.into_iter().zip(SCORES).map(|(n, score)| n as f64 * value(score)).sum::<f64>()
                / count
        };
        let mean = mean_of(&|score| score);
        (mean, (mean_of(&|score| (score - mean).powi(2)) / count).sqrt())
    }

    /// Half the 95% interval of the Elo, if that is finite.
    pub fn elo_error(self) -> Option<f64> {
        let (mean, error) = self.mean();
        Some((elo(mean + Z_95 * error)? - elo(mean - Z_95 * error)?) / 2.0)
    }

    /// The likelihood of superiority: the chance that the first player is the stronger.
    pub fn superiority(self) -> f64 {
        let (mean, error) = self.mean();
        let likelihood = 0.5 * libm::erfc((0.5 - mean) / (error * SQRT_2));
        if likelihood.is_nan() { 0.5 } else { likelihood }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    H0,
    H1,
    Open,
}

/// Wald's sequential probability ratio test between two leads in Elo.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which `elo1` is accepted. At its negative, `elo0` is.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The generalised log-likelihood ratio: each hypothesis is the likeliest distribution of
    /// outcomes that has its score.
    pub fn llr(self, pairs: Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    pub fn verdict(self, pairs: Pairs) -> Verdict {
        match self.llr(pairs) {
            llr if llr >= Self::bound() => Verdict::H1,
            llr if llr <= -Self::bound() => Verdict::H0,
            _ => Verdict::Open,
        }
    }
}

/// The greatest log-likelihood of `counts` among distributions with this `mean`, less a constant.
///
/// That distribution divides each frequency by `1 + θ(score - mean)`, for the Lagrange multiplier θ
/// that gives it the mean. Bisection finds θ.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| {
        counts.into_iter().zip(SCORES).map(|(count, score)| count * term(score - mean)).sum::<f64>()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..f64::MANTISSA_DIGITS {
        let theta = f64::midpoint(low, high);
        *if sum(&|gap| gap / (1.0 + theta * gap)) > 0.0 { &mut low } else { &mut high } = theta;
    }
    -sum(&|gap| (f64::midpoint(low, high) * gap).ln_1p())
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        match text.split_once(',').map(|(elo0, elo1)| (elo(elo0), elo(elo1))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err("expected two numbers from -1000 to 1000, the lower first, such as 0,10"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_interval_agree_with_fastchess() {
        for (pairs, expected) in
            [([34, 54, 63, 64, 75], "55.58 27.65"), ([332, 433, 498, 333, 334], "-8.64 10.33")]
        {
            let (lead, error) = (elo(Pairs(pairs).mean().0), Pairs(pairs).elo_error());
            assert_eq!(format!("{:.2} {:.2}", lead.unwrap(), error.unwrap()), expected);
        }
    }

    #[test]
    fn the_likelihood_of_superiority_follows_the_normal_distribution() {
        // The mean is 1.64 standard errors below a half.
        assert!((Pairs([332, 433, 498, 333, 334]).superiority() - 0.0505).abs() < 0.001);
        assert!((Pairs([0, 0, 9, 0, 0]).superiority() - 0.5).abs() < 1e-9);
    }

    #[test]
    fn the_log_likelihood_ratio_agrees_with_fastchess() {
        let (sprt, pairs) = (Sprt { elo0: 0.5, elo1: 2.5 }, Pairs([223, 9863, 21279, 10037, 246]));
        assert_eq!(format!("{:.2}", sprt.llr(pairs)), "-3.07");
        assert_eq!(sprt.verdict(pairs), Verdict::H0);
    }

    #[test]
    fn a_clean_sweep_has_no_elo_and_ends_an_sprt_in_time() {
        assert_eq!((elo(1.0), Pairs([0, 0, 0, 0, 5]).elo_error()), (None, None));
        let verdict = |pairs| Sprt { elo0: 0.0, elo1: 50.0 }.verdict(Pairs([0, 0, 0, 0, pairs]));
        assert_eq!([2, 30].map(verdict), [Verdict::Open, Verdict::H1]);
    }
}
