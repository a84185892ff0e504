//! The three lines.

use supertoe::Report;

use super::{Append, Format, Origin};

pub struct Text;

impl Format for Text {
    fn game(&self, out: &mut Vec<u8>, _: Origin<'_>, report: &Report) {
        out.squares(&report.large).text("\n");
        out.squares(&report.small).text("\n");
        out.wins(&report.x_wins).text(", ").wins(&report.o_wins).text("\n");
    }
}
