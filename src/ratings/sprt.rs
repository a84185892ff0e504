//! Wald's sequential probability ratio test, on pairs of games.

use std::str::FromStr;

use super::elo::score_of;
use super::pairs::{Pairs, SCORES};

/// The chance of each kind of wrong verdict in an SPRT.
const ERROR_RATE: f64 = 0.05;

/// The count that an SPRT gives to an outcome that never came, so that no hypothesis is impossible.
const UNSEEN: f64 = 1e-3;

/// What an SPRT has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The lower lead is accepted.
    H0,
    /// The higher lead is accepted.
    H1,
    /// It needs more games.
    Open,
}

/// A test between two leads in Elo.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The lower lead.
    pub elo0: f64,
    /// The higher lead.
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which `elo1` is accepted. At its negative, `elo0` is.
    #[must_use]
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The generalised log-likelihood ratio: each hypothesis is the likeliest distribution of
    /// outcomes that has its score.
    #[must_use]
    pub fn llr(self, pairs: Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    /// What the test makes of these `pairs`.
    #[must_use]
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
