//! The logistic Elo scale.

/// The standard deviations that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The lead in Elo that gives `score`, if that is finite.
#[must_use]
pub fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// The score that a lead in Elo gives.
#[must_use]
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// `number` to so many decimal `places`, and never -0.
#[must_use]
pub fn rounded(number: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (number * scale).round() / scale + 0.0
}
