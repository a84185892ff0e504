//! The analysis of a game, and its verdicts in words.

use std::sync::atomic::Ordering;

use anyhow::{Context, bail};
use supertoe::Position;
use supertoe::analysis::{Analysis, Row, Standing};
use supertoe::opponent::{Builtin, Limits, Refusal, Value};

use crate::system::terminal::{Failure, Progress};

/// The milliseconds for each position, unless the user gives a limit.
pub const DEFAULT_MS: u64 = 100;

const KEY: &str = "\
Before and after are for the player who moved. Words are proven, percentages
estimated. ?? marks a proven blunder, and ? a likely mistake.";

/// Checks that `opponent` can search the game of `position`.
pub fn check(opponent: Builtin, position: &Position) -> anyhow::Result<()> {
    let accepted = opponent.create(0).accepts(position);
    if let Err(Refusal::DeeperThan(limit)) = accepted {
        bail!("the game has depth {}, and the search takes depth 1 to {limit}", position.depth());
    }
    accepted.with_context(|| format!("`{opponent}` can't play this game"))
}

/// Analyses a game, and moves `progress` on for each position.
pub fn run(game: &Position, limits: Limits, progress: &Progress) -> Result<Analysis, Failure> {
    check(Builtin::default(), game)?;
    progress.set_total(game.record().moves().len() as u64 + 1);
    let analysis =
        Analysis::of(game, &mut *Builtin::default().create(0), &limits, || progress.advance(1));
    progress.clear();
    if limits.stop.is_some_and(|interrupted| interrupted.load(Ordering::Relaxed)) {
        return Err(Failure::Interrupted);
    }
    Ok(analysis.map_err(anyhow::Error::new)?)
}

/// A row for each move, then the turning point.
pub fn table(analysis: &Analysis) -> String {
    let squares = analysis.rows.iter().flat_map(|row| [row.square, row.best]);
    let width = squares.map(|square| square.to_string().len()).fold("played".len(), usize::max);
    let line = |[ply, player, square, best, before, after, mark]: [&str; 7]| {
        let line = format!(
            "{ply:>4}  {player:2}  {square:width$}  {best:width$}  {before:>6}  {after:>5}  {mark}"
        );
        line.trim_end().to_owned() + "\n"
    };
    let mut table = line(["move", "by", "played", "best", "before", "after", ""]);
    for row in &analysis.rows {
        let [square, best] = [row.square, row.best].map(|square| square.to_string());
        let (ply, player) = (row.ply.to_string(), row.player.to_string());
        table +=
            &line([&ply, &player, &square, &best, &cell(row.before), &cell(row.after), mark(row)]);
    }
    format!("{table}\n{KEY}\n{}", conclusion(analysis))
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
pub fn conclusion(analysis: &Analysis) -> String {
    let Some(row) = analysis.turning_point() else {
        let is_proven =
            analysis.rows.iter().all(|row| row.before.value().and(row.after.value()).is_some());
        return match analysis.rows.first().and_then(|row| row.before.value()) {
            Some(Value::Win) if is_proven => "No turning point: X had a win from the start.",
            _ if is_proven => "No turning point: both sides played perfectly.",
            _ => "No turning point was found.",
        }
        .into();
    };
    let Row { ply, player, square, best, .. } = row;
    let basis = if row.is_blunder() { "proven" } else { "estimated" };
    let (before, after) = (cell(row.before), cell(row.after));
    format!(
        "Turning point ({basis}): move {ply}, {square} by {player}, from {before} to {after}; {best} was better."
    )
}

/// A proven value, or a percentage.
pub fn cell(standing: Standing) -> String {
    match standing {
        Standing::Proven(value) => value.name().into(),
        Standing::Estimated(chances) => format!("{:.0}%", (100.0 * chances).clamp(1.0, 99.0)),
    }
}
