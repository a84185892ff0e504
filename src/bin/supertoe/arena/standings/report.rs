//! A ranking as text, JSON and TSV.

use std::collections::BTreeMap;

use serde::Serialize;
use supertoe::escape;

use super::ranking::{Score, Standing};
use crate::system::terminal::prose::{aligned, name_cell};

/// The most players that get a column in the cross-table.
const COLUMNS: usize = 20;

/// A row for each player: its rating, its totals, and its points against each other one.
pub fn text(ranking: &[Standing<'_>]) -> String {
    let opponents = &ranking[..ranking.len().min(COLUMNS)];
    let titles = ["", "player", "Elo", "±", "games", "points", "score"].map(String::from);
    let places = (1..=opponents.len()).map(|place| format!("v {place}"));
    let mut rows: Vec<Vec<_>> = vec![titles.into_iter().chain(places).collect()];
    for (place, standing @ Standing { name, total, elo, .. }) in (1_u64..).zip(ranking) {
        let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
        let own = [
            place.to_string(),
            name_cell(name),
            or_dash(elo.map(|(elo, _)| format!("{:+.0}", elo.round() + 0.0))),
            or_dash(elo.map(|(_, error)| format!("{error:.0}"))),
            total.games().to_string(),
            format!("{:.1}", total.points()),
            format!("{:.1}%", 100.0 * total.mean()),
        ];
        let points = |other: &Standing<'_>| {
            or_dash(standing.against(other).map(|score| format!("{:.1}", score.points())))
        };
        rows.push(own.into_iter().chain(opponents.iter().map(points)).collect());
    }
    let mut lines = aligned(&rows, &[1]);
    if ranking.iter().any(|standing| standing.elo.is_none()) {
        lines.push(
            "\nA player has no Elo if no finite gap to the others fits the games, as when it won or \
             lost\nall of its own, or when its group never met theirs."
                .into(),
        );
    }
    if ranking.len() > COLUMNS {
        lines.push(format!("\nOnly the first {COLUMNS} players have a column."));
    }
    lines.join("\n")
}

/// A paragraph to follow the table, on the games that each player `lost` off the board, if any did.
pub fn forfeits(lost: &BTreeMap<String, usize>) -> String {
    let each = lost.iter().map(|(name, count)| format!("{count} by {}", name_cell(name)));
    let words = each.collect::<Vec<_>>().join(", ");
    if lost.is_empty() { words } else { format!("\n\nLost by forfeit or resignation: {words}.") }
}

#[derive(Serialize)]
pub struct StandingObject<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    points: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
}

pub fn object<'a>(&Standing { name, total, elo, .. }: &Standing<'a>) -> StandingObject<'a> {
    let (Score { wins, draws, losses }, (elo, elo_error)) = (total, elo.unzip());
    let (games, points) = (total.games(), total.points());
    StandingObject { name, games, wins, draws, losses, points, elo, elo_error }
}

pub fn tsv(ranking: &[Standing<'_>]) -> Vec<u8> {
    let mut out = b"name\tgames\twins\tdraws\tlosses\tpoints\telo\telo_error\n".to_vec();
    for StandingObject { name, games, wins, draws, losses, points, elo, elo_error } in
        ranking.iter().map(object)
    {
        let [elo, error] =
            [elo, elo_error].map(|elo| elo.as_ref().map_or(String::new(), f64::to_string));
        escape::tsv_cell(name, &mut out);
        out.extend(
            format!("\t{games}\t{wins}\t{draws}\t{losses}\t{points}\t{elo}\t{error}\n").bytes(),
        );
    }
    out
}
