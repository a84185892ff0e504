//! Random games.

use super::{Position, Record};
use crate::rng::Rng;
use crate::rules::{Variant, VariantError};

/// When a generated game stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// When it is won or drawn.
    #[default]
    Result,
    /// After a uniformly random number of the moves that lead to its result, and at least one.
    Random,
    /// When no move is legal, which in `free` can be after the result.
    Full,
}

/// Makes games of uniformly random legal moves. The same seed and settings give the same games on
/// every platform and in every release.
///
/// A game is held in memory, and may have as many moves as the board has squares.
///
/// ```
/// use supertoe::{Generator, Variant, judge};
///
/// let mut generator = Generator::new(Variant::ULTIMATE, 2, 7)?.noise(0.5);
/// let report = judge(generator.next_game());
/// assert!(report.outcome.is_some() && !report.rejected.is_empty());
/// # Ok::<(), supertoe::VariantError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    position: Position,
    /// The moves played, with the rejected ones among them.
    record: Record,
    rng: Rng,
    stop: Stop,
    noise: f64,
}

impl Generator {
    /// A generator of whole games without rejected moves.
    ///
    /// # Errors
    ///
    /// Fails as [`Position::new`] does.
    pub fn new(variant: Variant, depth: usize, seed: u64) -> Result<Self, VariantError> {
        let position = Position::new(variant, depth)?;
        let record = position.record().clone();
        Ok(Self { position, record, rng: Rng::new(seed), stop: Stop::Result, noise: 0.0 })
    }

    /// Sets when games stop.
    #[must_use]
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Sets the probability that a move which will be rejected comes before a played one. None
    /// comes before the first, since the empty board rejects nothing, and none is a foul.
    #[must_use]
    pub fn noise(self, noise: f64) -> Self {
        Self { noise, ..self }
    }

    /// Makes the next game.
    #[expect(clippy::missing_panics_doc, reason = "it checks only itself")]
    pub fn next_game(&mut self) -> &Record {
        let Self { position, record, rng, stop, noise } = self;
        position.rewind(0);
        record.moves.clear();
        let mut cut = 0;
        while (*stop == Stop::Full || position.outcome().is_none())
            && let Some(square) = position.random_move(rng)
        {
            let played = position.record().moves.len() as u64;
            if played > 0 && *noise > 0.0 && rng.chance(*noise) {
                record.moves.push(position.random_rejected_move(rng));
            }
            record.moves.push(square);
            position.play(square).expect("a random move is legal");
            // Reservoir sampling: move n becomes the last with probability 1/n.
            if *stop != Stop::Random || rng.below(played + 1) == 0 {
                cut = record.moves.len();
            }
        }
        record.moves.truncate(cut);
        record
    }
}
