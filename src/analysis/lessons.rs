//! A game's mistakes, each with the moves that were better.

use std::ops::RangeInclusive;

use super::{Analysis, Row, lettered};
use crate::game::Position;
use crate::notation::Notation;
use crate::opponent::{Candidate, Limits, Opponent};
use crate::rules::Square;

/// By how much a move's chances must exceed a mistake's for it to be listed.
const MARGIN: f64 = 0.05;

/// An analysis for a person to step through. A `ply` is a move's number, from 1.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Lessons {
    /// The verdicts, with the further candidates.
    pub analysis: Analysis,
    /// The move on which the game turned, if one stands out.
    pub turning_ply: Option<usize>,
}

impl Lessons {
    /// The most moves that are listed in place of a mistake.
    pub const CANDIDATES: usize = 3;

    /// Has an `adviser` find more candidates for the mistakes of a `game` and for its turning point,
    /// within `limits` for each. The verdicts stay those of the `analysis`.
    pub fn new(
        analysis: Analysis,
        game: &Position,
        adviser: &mut dyn Opponent,
        limits: &Limits,
    ) -> Self {
        let turning_ply = analysis.turning_point().map(|row| row.ply);
        let mut lessons = Self { analysis, turning_ply };
        let mut position = game.clone();
        let limits = limits.clone().candidates(Self::CANDIDATES + 1);
        for row in lessons.mistakes().rev().copied().collect::<Vec<_>>() {
            position.rewind(row.ply - 1);
            let Ok(reply) = adviser.reply(&position, &limits, None) else { continue };
            let others =
                reply.candidates().filter(|it| ![row.best, row.square].contains(&it.square));
            let better =
                others.map(|other| bounded(other.clone(), &row)).filter(|it| beats(it, &row));
            lessons.analysis.candidates[row.ply - 1].extend(better.take(Self::CANDIDATES - 1));
        }
        lessons
    }

    fn row(&self, ply: usize) -> Option<&Row> {
        self.analysis.rows.get(ply.checked_sub(1)?)
    }

    /// Whether the move has a mark or is the turning point.
    fn is_mistake(&self, ply: usize) -> bool {
        !self.mark(ply).is_empty() || self.turning_ply == Some(ply)
    }

    /// The moves that have a mark or are the turning point.
    #[must_use]
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.analysis.rows.iter().filter(|row| self.is_mistake(row.ply))
    }

    /// `??`, `?` or nothing.
    #[must_use]
    pub fn mark(&self, ply: usize) -> &'static str {
        self.row(ply).map_or("", Row::mark)
    }

    fn candidates(&self, ply: usize) -> &[Candidate] {
        if self.is_mistake(ply) { &self.analysis.candidates[ply - 1] } else { &[] }
    }

    /// What could have been played in place of a mistake, best first.
    pub fn alternatives(&self, ply: usize) -> impl Iterator<Item = Square> {
        self.candidates(ply).iter().map(|candidate| candidate.square)
    }

    /// A sentence or two on a move, unless it came after the result.
    #[must_use]
    pub fn verdict(&self, ply: usize, notation: Notation) -> Option<String> {
        let Row { player, best, before, after, .. } = *self.row(ply)?;
        let change = format!("For {player}: {before} before, {after} after");
        if !self.is_mistake(ply) {
            return Some(format!("{change}."));
        }
        let name = |square| notation.name(self.analysis.variant, square);
        let best = name(best);
        let all = lettered(self.candidates(ply), self.analysis.variant, notation);
        let answer = self
            .row(ply + 1)
            .map(|next| format!(" {}’s best answer is {}.", next.player, name(next.best)));
        Some(format!(
            "{change}; {best} was better. Candidates: {all}.{}",
            answer.unwrap_or_default()
        ))
    }

    /// A sentence on the turning point, and another if that is not among the `moves` that are
    /// shown.
    #[must_use]
    pub fn conclusion(&self, moves: &RangeInclusive<usize>, notation: Notation) -> String {
        let words = self.analysis.conclusion(notation);
        let (first, last) = (moves.start(), moves.end());
        if self.turning_ply.is_none_or(|ply| moves.contains(&ply)) {
            return words;
        }
        format!("{words} That move is outside the moves {first} to {last}, which are shown.")
    }
}

/// The first search had more time for the best move, so no other is estimated above it.
fn bounded(mut other: Candidate, row: &Row) -> Candidate {
    other.chances = other.chances.map(|chances| chances.min(row.before.chances()));
    other
}

/// Whether a move is clearly better than the one that was played.
fn beats(other: &Candidate, row: &Row) -> bool {
    other.evaluation().is_some_and(|other| other.chances() >= row.after.chances() + MARGIN)
}
