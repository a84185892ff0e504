//! A game's verdicts in words.

use supertoe::Square;
use supertoe::analysis::{Analysis, Row, Standing};
use supertoe::opponent::{Candidate, Value};

pub const KEY: &str = "\
Before and after are for the player who moved. Words are proven, percentages
estimated. ?? marks a proven blunder, and ? a likely mistake.";

/// Gives a move's name.
pub type Namer<'a> = &'a dyn Fn(Square) -> String;

/// The table, its key, and the turning point.
pub fn report(analysis: &Analysis, name: Namer<'_>) -> String {
    format!("{}\n{KEY}\n{}", table(analysis, name), conclusion(analysis, name))
}

/// A line for each move, which ends in its candidates if several were rated.
pub fn table(analysis: &Analysis, name: Namer<'_>) -> String {
    let squares = analysis.rows.iter().flat_map(|row| [row.square, row.best]);
    let width = squares.map(|square| name(square).len()).fold("played".len(), usize::max);
    let has_candidates = analysis.candidates.iter().any(|candidates| candidates.len() > 1);
    let line = |[ply, player, square, best, before, after, mark, candidates]: [&str; 8]| {
        let candidates = if has_candidates { candidates } else { "" };
        let line = format!(
            "{ply:>4}  {player:2}  {square:width$}  {best:width$}  {before:>6}  {after:>5}  {mark:2}  \
             {candidates}"
        );
        line.trim_end().to_owned() + "\n"
    };
    let mut table = line(["move", "by", "played", "best", "before", "after", "", "candidates"]);
    for (row, candidates) in analysis.rows.iter().zip(&analysis.candidates) {
        let [square, best] = [row.square, row.best].map(name);
        let [before, after] = [row.before, row.after].map(cell);
        let (ply, player) = (row.ply.to_string(), row.player.to_string());
        let rated =
            candidates.iter().map(|it| format!("{} {}", name(it.square), candidate_cell(it)));
        let rated = rated.collect::<Vec<_>>().join(", ");
        table += &line([&ply, &player, &square, &best, &before, &after, mark(row), &rated]);
    }
    table
}

/// `??` for a proven blunder, and `?` for a likely mistake.
pub fn mark(row: &Row) -> &'static str {
    match (row.is_blunder(), row.is_doubtful()) {
        (true, _) => "??",
        (_, true) => "?",
        _ => "",
    }
}

/// A sentence on the turning point.
pub fn conclusion(analysis: &Analysis, name: Namer<'_>) -> String {
    let Some(row) = analysis.turning_point() else {
        let is_proven =
            analysis.rows.iter().all(|row| row.before.value().and(row.after.value()).is_some());
        return match analysis.rows.first().and_then(|row| row.before.value()) {
            None if analysis.rows.is_empty() => "No move was played.",
            Some(Value::Win) if is_proven => "No turning point: X had a win from the start.",
            _ if is_proven => "No turning point: both sides played perfectly.",
            _ => "No turning point was found.",
        }
        .into();
    };
    let (Row { ply, player, .. }, [square, best]) = (row, [row.square, row.best].map(name));
    let basis = if row.is_blunder() { "proven" } else { "estimated" };
    let (before, after) = (cell(row.before), cell(row.after));
    format!(
        "Turning point ({basis}): move {ply}, {square} by {player}, from {before} to {after}; {best} was better."
    )
}

/// Candidates with the letters that a picture gives them: `A b2 (draw), B a1 (loss)`.
pub fn lettered(candidates: &[Candidate], name: Namer<'_>) -> String {
    let listed = ('A'..).zip(candidates).map(|(letter, candidate)| {
        format!("{letter} {} ({})", name(candidate.square), candidate_cell(candidate))
    });
    listed.collect::<Vec<_>>().join(", ")
}

/// A proven value, or a percentage.
pub fn cell(standing: Standing) -> String {
    match standing {
        Standing::Proven(value) => value.name().into(),
        Standing::Estimated(chances) => format!("{:.0}%", (100.0 * chances).clamp(1.0, 99.0)),
    }
}

/// The same for a candidate, or `unknown` if its opponent makes no estimate.
pub fn candidate_cell(candidate: &Candidate) -> String {
    standing(candidate).map_or("unknown".into(), cell)
}

/// How a candidate stands, unless its opponent makes no estimate.
pub fn standing(candidate: &Candidate) -> Option<Standing> {
    candidate.value.map(Standing::Proven).or(candidate.chances.map(Standing::Estimated))
}
