//! The chart of X's chances from move to move.

use std::ops::RangeInclusive;

use supertoe::Player;
use supertoe::analysis::{Analysis, Row, Standing};

use crate::play::analysis::Lessons;

/// The plot's width and height in pixels, on the smallest screen.
const SMALLEST: (f64, f64) = (260.0, 56.0);

/// The pixels between two markers that can still be told apart.
const APART: f64 = 14.0;

/// The chart for the positions after each number of moves in `plies`. Places are percentages, so the
/// plot stretches while its markers and words keep their size. The page's script moves its cursor.
pub fn draw(lessons: &Lessons, plies: RangeInclusive<usize>) -> String {
    let (first, last) = (*plies.start(), *plies.end());
    let point = |ply: usize| {
        let across = (ply - first) as f64 / (last - first) as f64;
        (100.0 * across, 100.0 * (1.0 - chances_of_x(&lessons.analysis, ply)))
    };
    let line: Vec<_> = plies.map(point).map(|(x, y)| format!("{x:.2},{y:.1}")).collect();
    let marker = |row: &Row| {
        let (ply, (x, y)) = (row.ply, point(row.ply));
        let circle = |class, radius| {
            format!(
                r#"<circle class="{class}" data-ply="{ply}" cx="{x:.2}%" cy="{y:.1}%" r="{radius}"/>"#
            )
        };
        let ring = (lessons.turning_ply == Some(ply)).then(|| circle("turning", 8));
        let dot = (!lessons.mark(ply).is_empty())
            .then(|| circle(if row.is_blunder() { "blunder" } else { "mistake" }, 4));
        ring.into_iter().chain(dot)
    };
    let shown = lessons.mistakes().filter(|row| (first + 1..=last).contains(&row.ply));
    let markers = thinned(shown.collect(), lessons.turning_ply, point);
    format!(
        r#"<figure id="chart" role="img" aria-label="X’s chances after each move">
<svg id="plot">
<line class="rule" x2="100%" y1="50%" y2="50%"/>
<g text-anchor="end"><text x="-10" dy="4">100%</text><text x="-10" y="50%" dy="4">50%</text><text x="-10" y="100%" dy="4">0%</text></g>
<g text-anchor="middle"><text y="100%" dy="20">{first}</text><text x="50%" y="100%" dy="20">X’s chances</text><text x="100%" y="100%" dy="20">{last}</text></g>
<line id="cursor" y2="100%"/>
<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline stroke-width="{width:.1}" points="{line}"/></svg>
{markers}
</svg>
</figure>"#,
        // In a long game, a thick line that swings with each move would fill the plot.
        width = (SMALLEST.0 / 2.0 / line.len() as f64).clamp(0.3, 1.5),
        line = line.join(" "),
        markers = markers.into_iter().flat_map(marker).collect::<String>(),
    )
}

/// The `mistakes` whose markers do not touch that of the turning point or of a costlier one.
fn thinned(
    mut mistakes: Vec<&Row>,
    turning_ply: Option<usize>,
    point: impl Fn(usize) -> (f64, f64),
) -> Vec<&Row> {
    let weight = |row: &Row| if turning_ply == Some(row.ply) { f64::INFINITY } else { row.loss() };
    mistakes.sort_by(|left, right| weight(right).total_cmp(&weight(left)));
    let are_apart = |left: &Row, right: &Row| {
        let ((x0, y0), (x1, y1)) = (point(left.ply), point(right.ply));
        ((x1 - x0) * SMALLEST.0).hypot((y1 - y0) * SMALLEST.1) / 100.0 >= APART
    };
    let mut kept: Vec<&Row> = Vec::new();
    for row in mistakes {
        if kept.iter().all(|other| are_apart(row, other)) {
            kept.push(row);
        }
    }
    kept
}

/// X's chances after `ply` moves. Moves after the result change nothing.
fn chances_of_x(analysis: &Analysis, ply: usize) -> f64 {
    let for_x = |row: &Row, standing: Standing| match row.player {
        Player::X => standing.chances(),
        Player::O => 1.0 - standing.chances(),
    };
    let made = analysis.rows.iter().take(ply).next_back().map(|row| for_x(row, row.after));
    made.or_else(|| analysis.rows.first().map(|row| for_x(row, row.before))).unwrap_or(0.5)
}
