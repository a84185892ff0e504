//! The games between two players, and what the model expects of them.

/// All the games between two players, who are given by their numbers.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    /// Their numbers, which differ.
    pub players: [usize; 2],
    /// The points that each has taken from the other.
    pub points: [f64; 2],
}

impl Encounter {
    /// Each player's chance to win a game.
    fn chances(&self, strengths: &[f64]) -> [f64; 2] {
        let gap = gap(strengths, self.players);
        [-gap, gap].map(|deficit| 1.0 / (1.0 + deficit.exp()))
    }

    /// The first player's points, less those that it is expected to have.
    pub(super) fn surplus(&self, strengths: &[f64]) -> f64 {
        let ([won, lost], [to_win, to_lose]) = (self.points, self.chances(strengths));
        won * to_lose - lost * to_win
    }

    /// The variance of either player's points.
    pub(super) fn variance(&self, strengths: &[f64]) -> f64 {
        let ([won, lost], [to_win, to_lose]) = (self.points, self.chances(strengths));
        (won + lost) * to_win * to_lose
    }

    pub(super) fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let ([won, lost], gap) = (self.points, gap(strengths, self.players));
        won * gap.min(0.0) - lost * gap.max(0.0) - (won + lost) * (-gap.abs()).exp().ln_1p()
    }
}

/// By how much the first of two players leads in `vector`.
pub(super) fn gap(vector: &[f64], [first, second]: [usize; 2]) -> f64 {
    vector[first] - vector[second]
}
