//! What alpha-beta keeps of a position in its transposition table.

use super::moves::DECISIVE;
use crate::search::moves::Move;
use crate::search::parameters::alpha_beta::PLY;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

/// What a search of a position found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScoreBound {
    score: i16,
    /// The best move plus one, or 0.
    best: Move,
    /// In quarters of a ply.
    depth: u8,
    bound: Bound,
}

impl ScoreBound {
    /// The entry for a search to `depth`. It has a `best` move if the score was above alpha, and
    /// otherwise keeps the `hint` that the search was given.
    pub(super) fn new(
        score: i32,
        beta: i32,
        depth: i32,
        best: Option<Move>,
        hint: Option<Move>,
    ) -> Self {
        Self {
            score: score as i16,
            best: best.or(hint).map_or(0, |best| best + 1),
            depth: (depth.max(0) * 4 + PLY - 1).unsigned_abs().div_euclid(PLY.unsigned_abs()) as u8,
            bound: match best {
                None => Bound::Upper,
                Some(_) if score >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            },
        }
    }

    pub(super) fn best(self) -> Option<Move> {
        self.best.checked_sub(1)
    }

    /// The stored score, if it makes a search to `depth` between `alpha` and `beta` needless.
    pub(super) fn cutoff(self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let score = i32::from(self.score);
        let is_deep = i32::from(self.depth) * PLY / 4 >= depth;
        let is_high = self.bound != Bound::Upper && score >= beta && (is_deep || score > DECISIVE);
        let is_low = self.bound != Bound::Lower && score <= alpha && (is_deep || score < -DECISIVE);
        (is_high || is_low).then_some(score)
    }
}
