//! One JSON object on one line for each game.

use std::io::{self, Write};

use super::append::Append;
use super::layout::{Layout, Output, result_name};
use super::{Origin, Totals};
use crate::escape::json_string;
use crate::game::{Rejection, Report};
use crate::notation::ParseError;
use crate::rules::Square;

pub(super) struct Json;

impl Layout for Json {
    fn game(&self, out: &mut Output<'_>, origin: Origin<'_>, report: &Report) -> io::Result<()> {
        open(out.buffer, origin);
        members(out, report)?;
        close(out.buffer, origin);
        Ok(())
    }

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError) {
        open(out, origin);
        json_string(&error.to_string(), out.text(r#""result":"invalid","error":{"message":"#));
        close(out.text(r#","column":"#).number(error.column()).text("}"), origin);
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        out.text("{").list(&totals.keyed(), ",", |out, (key, count)| {
            out.text("\"").text(key).text("\":").number(count)
        });
        out.text("}\n");
    }

    fn single(&self, out: &mut Output<'_>, _: Origin<'_>, report: &Report) -> io::Result<()> {
        out.buffer.text("{");
        members(out, report)?;
        out.buffer.text("}\n");
        Ok(())
    }
}

/// Starts an object with the file and the line.
fn open(out: &mut Vec<u8>, origin: Origin<'_>) {
    json_string(origin.file, out.text(r#"{"file":"#));
    out.text(r#","line":"#).number(origin.line).text(",");
}

/// Ends an object with the stated result and the label.
fn close(out: &mut Vec<u8>, origin: Origin<'_>) {
    if origin.stated.is_some() {
        out.text(r#","stated":""#).text(result_name(origin.stated)).text("\"");
    }
    if let Some(label) = origin.label {
        json_string(label, out.text(r#","label":"#));
    }
    out.text("}\n");
}

fn members(output: &mut Output<'_>, report: &Report) -> io::Result<()> {
    let out = &mut *output.buffer;
    write!(out.text(r#""variant":""#), "{}", report.variant)?;
    out.text(r#"","depth":"#).number(report.depth);
    out.text(r#","result":""#).text(result_name(report.outcome));
    out.text(r#"","large":["#).list(&report.large, ",", square);
    out.text(r#"],"small":["#).list(&report.small, ",", square);
    out.text(r#"],"wins":{"x":["#).list(&report.x_wins, ",", |out, count| out.number(count));
    out.text(r#"],"o":["#).list(&report.o_wins, ",", |out, count| out.number(count));
    out.text(r#"]},"played":"#).number(report.played).text(r#","rejected":["#);
    for (index, rejected) in report.rejected.iter().enumerate() {
        rejection(output.buffer.text(if index == 0 { "" } else { "," }), rejected);
        output.spill()?;
    }
    output.buffer.text("]");
    Ok(())
}

fn rejection(out: &mut Vec<u8>, rejection: &Rejection) {
    out.text(r#"{"index":"#).number(rejection.number);
    square(out.text(r#","move":"#), rejection.square);
    out.text(r#","player":""#).text(rejection.player.name());
    out.text(r#"","reason":""#).text(rejection.reason.name()).text(r#""}"#);
}

fn square(out: &mut Vec<u8>, square: Square) -> &mut Vec<u8> {
    out.text("\"").square(square).text("\"")
}
