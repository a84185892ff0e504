//! A ranking as text and TSV.

use std::collections::BTreeMap;

use supertoe::ratings::{Score, Standing};
use supertoe::{caption, escape};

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
            caption::player(name),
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
    let mut lines = caption::aligned(&rows, &[1]);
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
    let each = lost.iter().map(|(name, count)| format!("{count} by {}", caption::player(name)));
    let words = each.collect::<Vec<_>>().join(", ");
    if lost.is_empty() { words } else { format!("\n\nLost by forfeit or resignation: {words}.") }
}

pub fn tsv(ranking: &[Standing<'_>]) -> Vec<u8> {
    let mut out = b"name\tgames\twins\tdraws\tlosses\tpoints\telo\telo_error\n".to_vec();
    for &Standing { name, total: total @ Score { wins, draws, losses }, elo, .. } in ranking {
        let (games, points) = (total.games(), total.points());
        let (elo, elo_error) = elo.unzip();
        let [elo, error] =
            [elo, elo_error].map(|elo| elo.as_ref().map_or(String::new(), f64::to_string));
        escape::tsv_cell(name, &mut out);
        out.extend(
            format!("\t{games}\t{wins}\t{draws}\t{losses}\t{points}\t{elo}\t{error}\n").bytes(),
        );
    }
    out
}
