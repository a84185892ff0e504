//! One JSON object on one line for each game.

use std::io;

use super::append::Append;
use super::layout::{Layout, Output, result_name};
use super::{Origin, Totals};
use crate::escape::json_string;
use crate::game::{Game, Rejection};
use crate::notation::ParseError;
use crate::rules::Square;

pub(super) struct Json;

impl Layout for Json {
    fn game(&self, out: &mut Output<'_>, origin: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        open(out.buffer, origin);
        members(out, game)?;
        if let Some(stated) = game.tags().stated() {
            out.buffer.text(r#","stated":""#).text(result_name(Some(stated))).text("\"");
        }
        close(out.buffer, game.tags().label());
        Ok(())
    }

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError) {
        open(out, origin);
        json_string(&error.to_string(), out.text(r#""result":"invalid","error":{"message":"#));
        close(out.text(r#","column":"#).number(error.column()).text("}"), error.label());
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        out.text("{").list(&totals.keyed(), ",", |out, (key, count)| {
            out.text("\"").text(key).text("\":").number(count)
        });
        out.text("}\n");
    }

    fn single(&self, out: &mut Output<'_>, _: Origin<'_>, game: &Game<'_>) -> io::Result<()> {
        out.buffer.text("{");
        members(out, game)?;
        out.buffer.text("}\n");
        Ok(())
    }
}

/// Starts an object with the file and the line.
fn open(out: &mut Vec<u8>, origin: Origin<'_>) {
    json_string(origin.file, out.text(r#"{"file":"#));
    out.text(r#","line":"#).number(origin.line).text(",");
}

/// Ends an object with the label.
fn close(out: &mut Vec<u8>, label: Option<&str>) {
    if let Some(label) = label {
        json_string(label, out.text(r#","label":"#));
    }
    out.text("}\n");
}

fn members(output: &mut Output<'_>, game: &Game<'_>) -> io::Result<()> {
    let (out, report) = (&mut *output.buffer, game.report());
    report.variant.write_name(out.text(r#""variant":""#));
    out.text(r#"","depth":"#).number(report.depth);
    out.text(r#","result":""#).text(result_name(game.result()));
    squares(out.text(r#"","large":["#), &report.large);
    squares(out.text(r#"],"small":["#), &report.small);
    out.text(r#"],"wins":{"x":["#).list(&report.x_wins, ",", |out, count| out.number(count));
    out.text(r#"],"o":["#).list(&report.o_wins, ",", |out, count| out.number(count));
    out.text(r#"]},"played":"#).number(report.played).text(r#","rejected":["#);
    for (index, rejected) in report.rejected.iter().enumerate() {
        rejection(output.buffer.text(if index == 0 { "" } else { "," }), rejected);
        output.spill()?;
    }
    match game.ending() {
        Some(ending) => output.buffer.text(r#"],"ended":""#).text(ending.name()).text("\""),
        None => output.buffer.text(r#"],"ended":null"#),
    };
    if let Some([x, o]) = game.players() {
        json_string(&x, output.buffer.text(r#","players":{"x":"#));
        json_string(&o, output.buffer.text(r#","o":"#));
        output.buffer.text("}");
        output.spill()?;
    }
    Ok(())
}

fn rejection(out: &mut Vec<u8>, rejection: &Rejection) {
    out.text(r#"{"index":"#).number(rejection.number);
    out.text(r#","move":""#).square(rejection.square);
    out.text(r#"","player":""#).text(rejection.player.name());
    out.text(r#"","reason":""#).text(rejection.reason.name()).text(r#""}"#);
}

#[inline]
fn squares(out: &mut Vec<u8>, squares: &[Square]) {
    if !squares.is_empty() {
        out.text("\"").list(squares, r#"",""#, Append::square).text("\"");
    }
}
