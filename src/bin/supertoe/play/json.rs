//! The JSON that `show` and `best` write, and the parts of it that `analyze` writes too.

use anyhow::Context;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use supertoe::opponent::{Candidate, Reply, Value};
use supertoe::report::result_name;
use supertoe::{Notation, Position, Square};

use crate::system::terminal::prose::{check_notation, move_name};

/// The chances of an opponent that makes no estimate.
const EVEN: f64 = 0.5;

#[derive(Serialize)]
pub struct PositionObject {
    variant: String,
    depth: usize,
    /// `None` if `--position` could not read it back.
    position: Option<String>,
    turn: &'static str,
    result: &'static str,
    sent_to: Option<String>,
    legal: Vec<String>,
}

pub fn position(position: &Position, notation: Notation) -> anyhow::Result<PositionObject> {
    let depth = position.depth();
    let rows = position
        .fen()
        .with_context(|| format!("the game has depth {depth}, and JSON takes 1 to 3"))?;
    check_notation(notation, position)?;
    let legal = position.legal_moves().filter(|_| position.outcome().is_none());
    Ok(PositionObject {
        variant: position.variant().to_string(),
        depth,
        position: reads_back(&rows, position).then_some(rows),
        turn: position.turn().name(),
        result: result_name(position.outcome()),
        sent_to: position.sent_to().map(|board| board.to_string()),
        legal: legal.map(|square| move_name(notation, position, square)).collect(),
    })
}

/// Whether `--position` reads `rows` as this `position`.
pub fn reads_back(rows: &str, position: &Position) -> bool {
    Position::from_fen(position.variant(), rows).is_ok_and(|read| read == *position)
}

#[derive(Serialize)]
pub struct ReplyObject {
    r#move: String,
    value: &'static str,
    chances: Chances,
    nodes: u64,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<CandidateObject>>,
}

pub fn reply(reply: &Reply, with_candidates: bool, name: &dyn Fn(Square) -> String) -> ReplyObject {
    let objects = || reply.candidates().map(|it| candidate(&it, name));
    let CandidateObject { r#move, value, chances, line } =
        objects().next().expect("the move that was chosen is a candidate");
    let candidates = with_candidates.then(|| objects().collect());
    ReplyObject { r#move, value, chances, nodes: reply.nodes, line, candidates }
}

#[derive(Serialize)]
pub struct CandidateObject {
    r#move: String,
    value: &'static str,
    chances: Chances,
    line: Vec<String>,
}

pub fn candidate(candidate: &Candidate, name: &dyn Fn(Square) -> String) -> CandidateObject {
    CandidateObject {
        r#move: name(candidate.square),
        value: value_name(candidate.value),
        chances: Chances(candidate.chances.unwrap_or(EVEN)),
        line: candidate.line.iter().copied().map(name).collect(),
    }
}

pub fn value_name(value: Option<Value>) -> &'static str {
    value.map_or("unknown", Value::name)
}

/// A number that is always written with three decimals.
#[derive(Clone, Copy)]
pub struct Chances(pub f64);

impl Serialize for Chances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = RawValue::from_string(format!("{:.3}", self.0));
        number.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
