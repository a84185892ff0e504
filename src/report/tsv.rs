//! A header, then a row of tab-separated values for each game.

use std::io;

use super::append::Append;
use super::layout::{Layout, Output, result_name};
use super::{Origin, Totals};
use crate::escape;
use crate::game::{Ending, Game};
use crate::notation::ParseError;

pub(super) struct Tsv;

impl Layout for Tsv {
    fn header(&self, out: &mut Vec<u8>) {
        out.text("file\tline\tresult\tlarge\tsmall\tx_wins\to_wins\tplayed\trejected\tlabel");
        out.text("\tended\tx_player\to_player\n");
    }

    fn game(&self, output: &mut Output<'_>, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        let (out, report) = (open(output.buffer, origin), game.report());
        out.text(result_name(game.result())).text("\t");
        out.squares(&report.large).text("\t").squares(&report.small).text("\t");
        out.wins(&report.x_wins).text("\t").wins(&report.o_wins).text("\t");
        out.number(report.played).text("\t").number(report.rejected.len()).text("\t");
        if let Some(label) = game.tags().label() {
            escape::tsv_cell(label, out);
        }
        out.text("\t").text(game.ending().map_or("", Ending::name));
        match game.players() {
            Some(names) => {
                output.spill()?;
                for name in &names {
                    escape::tsv_cell(name, output.buffer.text("\t"));
                }
                output.buffer.text("\n")
            }
            None => out.text("\t\t\n"),
        };
        Ok(())
    }

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError) {
        open(out, origin).text("invalid\t\t\t\t\t\t\t");
        escape::tsv_cell(error.label().unwrap_or_default(), out);
        out.text("\t\t\t\n");
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        out.list(&totals.keyed(), "\t", |out, (key, _)| out.text(key)).text("\n");
        out.list(&totals.keyed(), "\t", |out, (_, count)| out.number(count)).text("\n");
    }
}

/// Starts a row with the file and the line.
fn open<'a>(out: &'a mut Vec<u8>, origin: Origin<'_>) -> &'a mut Vec<u8> {
    escape::tsv_cell(origin.file, out);
    out.text("\t").number(origin.line).text("\t")
}
