//! An analysis as a table for people, and as JSON Lines.

use std::ptr;

use super::{player_name, value_name};
use crate::analysis::{Analysis, Row, Standing};
use supertoe::opponent::Value;

const KEY: &str = "\
Before and after are for the player who moved. Words are proven, percentages
estimated. ?? marks a proven blunder, and ? a likely mistake.";

impl Analysis {
    /// A row for each move, then the turning point.
    pub fn table(&self) -> String {
        let longest = self
            .rows
            .iter()
            .flat_map(|row| [row.square, row.best])
            .map(|square| square.to_string().len());
        let width = longest.fold("played".len(), usize::max);
        let line = |[ply, player, square, best, before, after, mark]: [&str; 7]| {
            let line = format!(
                "{ply:>4}  {player:2}  {square:width$}  {best:width$}  {before:>6}  {after:>5}  {mark}"
            );
            line.trim_end().to_owned() + "\n"
        };
        let mut table = line(["move", "by", "played", "best", "before", "after", ""]);
        for row in &self.rows {
            let mark = if row.is_blunder() {
                "??"
            } else if row.is_doubtful() {
                "?"
            } else {
                ""
            };
            let [square, best] = [row.square, row.best].map(|square| square.to_string());
            let (ply, player) = (row.ply.to_string(), row.player.to_string());
            table +=
                &line([&ply, &player, &square, &best, &cell(row.before), &cell(row.after), mark]);
        }
        format!("{table}\n{KEY}\n{}", self.conclusion())
    }

    /// An object for each move, with no line ending after the last.
    pub fn json(&self) -> String {
        let turning_point = self.turning_point();
        let object = |row: &Row| {
            let Row { ply, square, best, .. } = row;
            format!(
                r#"{{"ply":{ply},"player":"{}","move":"{square}","best":"{best}","before":"{}","after":"{}","blunder":{},"chances_before":{:.3},"chances_after":{:.3},"turning_point":{}}}"#,
                player_name(row.player),
                value_name(row.before.value()),
                value_name(row.after.value()),
                row.is_blunder(),
                row.before.chances(),
                row.after.chances(),
                turning_point.is_some_and(|point| ptr::eq(point, row)),
            )
        };
        self.rows.iter().map(object).collect::<Vec<_>>().join("\n")
    }

    fn conclusion(&self) -> String {
        let Some(row) = self.turning_point() else {
            let is_proven =
                self.rows.iter().all(|row| row.before.value().and(row.after.value()).is_some());
            return match self.rows.first().and_then(|row| row.before.value()) {
                Some(Value::Win) if is_proven => "No turning point: X had a win from the start.",
                _ if is_proven => "No turning point: both sides played perfectly.",
                _ => "No turning point was found.",
            }
            .into();
        };
        let Row { ply, player, square, best, .. } = row;
        let basis = if row.is_blunder() { "proven" } else { "estimated" };
        let better = if square == best { String::new() } else { format!("; {best} was better") };
        let (before, after) = (cell(row.before), cell(row.after));
        format!(
            "Turning point ({basis}): move {ply}, {square} by {player}, from {before} to {after}{better}."
        )
    }
}

fn cell(standing: Standing) -> String {
    match standing {
        Standing::Proven(value) => value_name(Some(value)).into(),
        Standing::Estimated(chances) => format!("{:.0}%", (100.0 * chances).clamp(1.0, 99.0)),
    }
}
