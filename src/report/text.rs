//! The three lines.

use std::io;

use super::append::Append;
use super::layout::{Layout, Output};
use super::{Origin, Totals};
use crate::game::{Game, Report};
use crate::notation::ParseError;

impl Report {
    /// The game's three lines, each with its line feed.
    ///
    /// ```
    /// let report = supertoe::judge(&"3x3: 5 1 2 3 8".parse()?);
    /// assert_eq!(report.three_lines(), "b2, b3, b1\nb2, b3, b1\n1, 0\n");
    /// # Ok::<(), supertoe::ParseError>(())
    /// ```
    #[must_use]
    pub fn three_lines(&self) -> String {
        let mut out = Vec::new();
        lines(&mut out, self);
        String::from_utf8_lossy(&out).into_owned()
    }
}

fn lines(out: &mut Vec<u8>, report: &Report) {
    let start = out.len();
    out.squares(&report.large).text("\n");
    if report.depth == 1 {
        out.extend_from_within(start..);
    } else {
        out.squares(&report.small).text("\n");
    }
    // The usual shapes of the third line are written in one piece.
    let digit = |count: u32| b'0' + count as u8;
    match (&report.x_wins[..], &report.o_wins[..]) {
        (&[x @ ..10], &[o @ ..10]) => {
            out.extend_from_slice(&[digit(x), b',', b' ', digit(o), b'\n']);
        }
        (&[x @ ..10, xx @ ..10], &[o @ ..10, oo @ ..10]) => {
            out.extend_from_slice(&[
                digit(x),
                b'.',
                digit(xx),
                b',',
                b' ',
                digit(o),
                b'.',
                digit(oo),
                b'\n',
            ]);
        }
        (x, o) => _ = out.wins(x).text(", ").wins(o).text("\n"),
    }
}

pub(super) struct Text;

impl Layout for Text {
    fn game(&self, out: &mut Output<'_>, _: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        lines(out.buffer, game.report());
        Ok(())
    }

    fn invalid(&self, out: &mut Vec<u8>, _: Origin<'_>, _: &ParseError) {
        out.text("\n\ninvalid\n");
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        let (games, moves) = (totals.games(), totals.played + totals.rejected);
        let width = games.max(moves).to_string().len();
        let stated =
            Some(("  only stated", totals.off_board, games)).filter(|_| totals.off_board > 0);
        let results = [
            ("games", games, 0),
            ("  won by X", totals.x, games),
            ("  won by O", totals.o, games),
            ("  drawn", totals.draw, games),
            ("  unfinished", totals.unfinished, games),
            ("  invalid", totals.invalid, games),
        ];
        let rejections = [
            ("  with rejections", totals.games_with_rejections, games),
            ("moves", moves, 0),
            ("  played", totals.played, moves),
            ("  rejected", totals.rejected, moves),
        ];
        for (name, count, whole) in results.into_iter().chain(stated).chain(rejections) {
            out.text(&format!("{name:<17}  {count:>width$}"));
            if whole > 0 {
                out.text(&format!("  {:5.1}%", 100.0 * count as f64 / whole as f64));
            }
            out.text("\n");
        }
    }
}
