//! A game's verdicts in words.

use super::{Analysis, Row};
use crate::game::Value;
use crate::notation::Notation;
use crate::opponent::Candidate;
use crate::rules::Variant;

/// What the columns and the marks of a [table](Analysis::table) mean.
pub const KEY: &str = "\
Before and after are for the player who moved. Words are proven, percentages
estimated. ?? marks a proven blunder, and ? a likely mistake.";

impl Analysis {
    /// A line for each move, which ends in its candidates if several were rated.
    #[must_use]
    pub fn table(&self, notation: Notation) -> String {
        let name = |square| notation.name(self.variant, square);
        let squares = self.rows.iter().flat_map(|row| [row.square, row.best]);
        let width = squares.map(|square| name(square).len()).fold("played".len(), usize::max);
        let has_candidates = self.candidates.iter().any(|candidates| candidates.len() > 1);
        let line = |[ply, player, square, best, before, after, mark, candidates]: [&str; 8]| {
            let candidates = if has_candidates { candidates } else { "" };
            let line = format!(
                "{ply:>4}  {player:2}  {square:width$}  {best:width$}  {before:>6}  {after:>5}  {mark:2}  \
             {candidates}"
            );
            line.trim_end().to_owned() + "\n"
        };
        let mut table = line(["move", "by", "played", "best", "before", "after", "", "candidates"]);
        for (row, candidates) in self.rows.iter().zip(&self.candidates) {
            let [square, best] = [row.square, row.best].map(name);
            let [before, after] = [row.before, row.after].map(|it| it.to_string());
            let (ply, player) = (row.ply.to_string(), row.player.to_string());
            let rated = candidates.iter().map(|it| format!("{} {}", name(it.square), it.verdict()));
            let rated = rated.collect::<Vec<_>>().join(", ");
            table += &line([&ply, &player, &square, &best, &before, &after, row.mark(), &rated]);
        }
        table
    }

    /// A sentence on the turning point.
    #[must_use]
    pub fn conclusion(&self, notation: Notation) -> String {
        let name = |square| notation.name(self.variant, square);
        let Some(row) = self.turning_point() else {
            let is_proven =
                self.rows.iter().all(|row| row.before.value().and(row.after.value()).is_some());
            return match self.rows.first().map(|row| (row.player, row.before.value())) {
                None => "No move was played.".into(),
                Some((player, Some(Value::Win))) if is_proven => {
                    format!("No turning point: {player} had a win from the start.")
                }
                _ if is_proven => "No turning point: both sides played perfectly.".into(),
                _ => "No turning point was found.".into(),
            };
        };
        let Row { ply, player, before, after, .. } = row;
        let [square, best] = [row.square, row.best].map(name);
        let basis = if row.is_blunder() { "proven" } else { "estimated" };
        format!(
            "Turning point ({basis}): move {ply}, {square} by {player}, from {before} to {after}; {best} was better."
        )
    }
}

/// Candidates with the letters that a picture gives them: `A b2 (draw), B a1 (loss)`.
pub fn lettered<'a>(
    candidates: impl IntoIterator<Item = &'a Candidate>,
    variant: Variant,
    notation: Notation,
) -> String {
    let listed = ('A'..).zip(candidates).map(|(letter, candidate)| {
        format!("{letter} {} ({})", notation.name(variant, candidate.square), candidate.verdict())
    });
    listed.collect::<Vec<_>>().join(", ")
}
