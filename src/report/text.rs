//! The three lines.

use supertoe::{ParseError, Report};

use super::{Append, Format, Origin, Totals};

/// A game's three lines, each with its ending.
pub fn three_lines(report: &Report) -> String {
    let mut out = Vec::new();
    lines(&mut out, report);
    String::from_utf8_lossy(&out).into_owned()
}

fn lines(out: &mut Vec<u8>, report: &Report) {
    out.squares(&report.large).text("\n");
    out.squares(&report.small).text("\n");
    out.wins(&report.x_wins).text(", ").wins(&report.o_wins).text("\n");
}

pub struct Text;

impl Format for Text {
    fn game(&self, out: &mut Vec<u8>, _: Origin<'_>, report: &Report) {
        lines(out, report);
    }

    fn invalid(&self, out: &mut Vec<u8>, _: Origin<'_>, _: &ParseError) {
        out.text("\n\ninvalid\n");
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        let (games, moves) = (totals.games(), totals.played + totals.rejected);
        let width = games.max(moves).to_string().len();
        for (name, count, whole) in [
            ("games", games, 0),
            ("  won by X", totals.x, games),
            ("  won by O", totals.o, games),
            ("  drawn", totals.draw, games),
            ("  unfinished", totals.unfinished, games),
            ("  invalid", totals.invalid, games),
            ("  with rejections", totals.games_with_rejections, games),
            ("moves", moves, 0),
            ("  played", totals.played, moves),
            ("  rejected", totals.rejected, moves),
        ] {
            out.text(&format!("{name:<17}  {count:>width$}"));
            if whole > 0 {
                out.text(&format!("  {:5.1}%", 100.0 * count as f64 / whole as f64));
            }
            out.text("\n");
        }
    }
}
