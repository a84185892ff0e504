//! One JSON object on one line for each game.

use std::io::Write;

use supertoe::{ParseError, Rejection, Report, Square};

use super::{Append, Format, Origin, Totals, player_name, result_name};

const IN_MEMORY: &str = "writing to memory does not fail";

pub struct Json;

impl Format for Json {
    fn game(&self, out: &mut Vec<u8>, origin: Origin<'_>, report: &Report) {
        placed(out, origin, |out| members(out, report));
    }

    fn invalid(&self, out: &mut Vec<u8>, origin: Origin<'_>, error: &ParseError) {
        placed(out, origin, |out| {
            string(out.text(r#""result":"invalid","error":{"message":"#), &error.to_string());
            out.text(r#","column":"#).number(error.column()).text("}");
        });
    }

    fn summary(&self, out: &mut Vec<u8>, totals: &Totals) {
        out.text("{").list(&totals.keyed(), ",", |out, (key, count)| {
            out.text("\"").text(key).text("\":").number(count)
        });
        out.text("}\n");
    }

    fn single(&self, out: &mut Vec<u8>, _: Origin<'_>, report: &Report) {
        members(out.text("{"), report);
        out.text("}\n");
    }
}

/// Writes an object with `members` between the line and the label.
fn placed(out: &mut Vec<u8>, origin: Origin<'_>, members: impl FnOnce(&mut Vec<u8>)) {
    string(out.text(r#"{"file":"#), origin.file);
    members(out.text(r#","line":"#).number(origin.line).text(","));
    if let Some(label) = origin.label {
        string(out.text(r#","label":"#), label);
    }
    out.text("}\n");
}

fn members(out: &mut Vec<u8>, report: &Report) {
    write!(out.text(r#""variant":""#), "{}", report.variant).expect(IN_MEMORY);
    out.text(r#"","depth":"#).number(report.depth);
    out.text(r#","result":""#).text(result_name(report.outcome));
    out.text(r#"","large":["#).list(&report.large, ",", square);
    out.text(r#"],"small":["#).list(&report.small, ",", square);
    out.text(r#"],"wins":{"x":["#).list(&report.x_wins, ",", |out, count| out.number(count));
    out.text(r#"],"o":["#).list(&report.o_wins, ",", |out, count| out.number(count));
    out.text(r#"]},"played":"#).number(report.played);
    out.text(r#","rejected":["#).list(&report.rejected, ",", rejection).text("]");
}

fn rejection(out: &mut Vec<u8>, rejection: Rejection) -> &mut Vec<u8> {
    out.text(r#"{"index":"#).number(rejection.number);
    square(out.text(r#","move":"#), rejection.square);
    out.text(r#","player":""#).text(player_name(rejection.player));
    out.text(r#"","reason":""#).text(rejection.reason.name()).text(r#""}"#)
}

fn square(out: &mut Vec<u8>, square: Square) -> &mut Vec<u8> {
    out.text("\"").square(square).text("\"")
}

fn string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect(IN_MEMORY);
}
