//! A header, then a row of tab-separated values for each game.

use std::io;

use super::append::Append;
use super::layout::{Layout, Output, result_name};
use super::{Origin, Totals};
use crate::escape;
use crate::game::Report;
use crate::notation::ParseError;

pub(super) struct Tsv;

impl Layout for Tsv {
    fn header(&self, out: &mut Vec<u8>) {
        out.text("file\tline\tresult\tlarge\tsmall\tx_wins\to_wins\tplayed\trejected\tlabel\n");
    }

    fn game(&self, out: &mut Output<'_>, origin: Origin<'_>, report: &Report) -> io::Result<()> {
        row(out.buffer, origin, |out| {
            out.text(result_name(report.outcome)).text("\t");
            out.squares(&report.large).text("\t").squares(&report.small).text("\t");
            out.wins(&report.x_wins).text("\t").wins(&report.o_wins).text("\t");
            out.number(report.played).text("\t").number(report.rejected.len());
        });
        Ok(())
    }

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, _: &ParseError) {
        row(out, origin, |out| {
            out.text("invalid\t\t\t\t\t\t");
        });
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        out.list(&totals.keyed(), "\t", |out, (key, _)| out.text(key)).text("\n");
        out.list(&totals.keyed(), "\t", |out, (_, count)| out.number(count)).text("\n");
    }
}

/// Writes a row with `figures` between the line and the label.
fn row(out: &mut Vec<u8>, origin: Origin<'_>, figures: impl FnOnce(&mut Vec<u8>)) {
    escape::tsv_cell(origin.file, out);
    out.text("\t").number(origin.line).text("\t");
    figures(out);
    escape::tsv_cell(origin.label.unwrap_or_default(), out.text("\t"));
    out.text("\n");
}
