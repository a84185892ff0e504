//! The chart of X's chances from move to move.

use std::ops::RangeInclusive;

use supertoe::Player;
use supertoe::analysis::{Analysis, Row, Standing};

use crate::play::analysis::mark;

/// The plot's left edge and width, and its top edge and height.
const LEFT: f64 = 40.0;
const WIDTH: f64 = 300.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 110.0;

pub const KEY: &str = r#"<p class="key">● ?? a proven blunder&emsp;○ ? a likely mistake&emsp;<span class="turning">the turning point</span></p>"#;

/// The chart for the positions after each number of moves in `plies`. The page's script moves its
/// cursor across the plot.
pub fn draw(analysis: &Analysis, plies: RangeInclusive<usize>) -> String {
    let (first, last) = (*plies.start(), *plies.end());
    let x = |ply: usize| LEFT + WIDTH * (ply - first) as f64 / (last - first) as f64;
    let y = |chances: f64| TOP + HEIGHT * (1.0 - chances);
    let point = |ply| (x(ply), y(chances_of_x(analysis, ply)));

    let scale = [0.0, 0.5, 1.0].map(|chances| {
        let (y, percent, edge) = (y(chances), 100.0 * chances, LEFT - 6.0);
        format!(r#"<path class="rule" d="M{LEFT} {y}h{WIDTH}"/><text x="{edge}" y="{y}" dy="4" text-anchor="end">{percent}%</text>"#)
    });
    let ends = [first, last].map(|ply| {
        format!(r#"<text x="{}" y="{}" text-anchor="middle">{ply}</text>"#, x(ply), y(0.0) + 20.0)
    });
    let line: Vec<_> = plies.map(point).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let turning = analysis.turning_point().map(|row| row.ply);
    let marker = |row: &Row| {
        let (x, y) = point(row.ply);
        let circle = |class, radius| {
            format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#)
        };
        let ring = (turning == Some(row.ply)).then(|| circle("turning", 9));
        let dot = (!mark(row).is_empty())
            .then(|| circle(if row.is_blunder() { "blunder" } else { "mistake" }, 4));
        ring.into_iter().chain(dot)
    };
    let markers: String = analysis.rows.iter().take(last).skip(first).flat_map(marker).collect();
    format!(
        r#"<svg id="chart" viewBox="0 0 352 148" role="img" aria-label="X’s chances after each move">
<rect id="plot" x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}"/>
{scale}{ends}
<rect id="cursor" x="{LEFT}" y="{TOP}" width="1" height="{HEIGHT}"/>
<polyline points="{line}"/>
{markers}
</svg>"#,
        scale = scale.concat(),
        ends = ends.concat(),
        line = line.join(" "),
    )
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
