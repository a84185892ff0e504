//! The JSON of replies and analyses.

use std::borrow::Cow;

use serde::Serialize;

use crate::analysis::Analysis;
use crate::analysis::figures::{Chances, value_name};
use crate::game::{Ending, Game, Position};
use crate::notation::Notation;
use crate::opponent::{Candidate, Reply};
use crate::report::{Origin, result_name};
use crate::rules::Variant;

/// The chances of an opponent that makes no estimate.
const EVEN: f64 = 0.5;

#[derive(Serialize)]
struct ReplyObject {
    r#move: String,
    value: &'static str,
    chances: Chances,
    nodes: u64,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<CandidateObject>>,
}

/// A `reply` in a game of `variant`, as `best` gives it.
#[must_use]
pub fn reply(
    reply: &Reply,
    variant: Variant,
    notation: Notation,
    with_candidates: bool,
) -> impl Serialize + use<> {
    let object = |rated| candidate(rated, variant, notation);
    let CandidateObject { r#move, value, chances, line } = object(&reply.best);
    let candidates = with_candidates.then(|| reply.candidates().map(object).collect());
    ReplyObject { r#move, value, chances, nodes: reply.nodes, line, candidates }
}

#[derive(Serialize)]
struct CandidateObject {
    r#move: String,
    value: &'static str,
    chances: Chances,
    line: Vec<String>,
}

fn candidate(candidate: &Candidate, variant: Variant, notation: Notation) -> CandidateObject {
    let name = |square| notation.name(variant, square);
    CandidateObject {
        r#move: name(candidate.square),
        value: value_name(candidate.value),
        chances: Chances(candidate.chances.unwrap_or(EVEN)),
        line: candidate.line.iter().copied().map(name).collect(),
    }
}

/// Where a game is in its file, and what the file says of it.
#[derive(Clone, Copy, Serialize)]
struct Source<'a> {
    file: &'a str,
    line: u64,
    game: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated: Option<&'static str>,
}

#[derive(Serialize)]
struct Players<'a> {
    x: Cow<'a, str>,
    o: Cow<'a, str>,
}

#[derive(Serialize)]
struct RowObject<'a> {
    #[serde(flatten)]
    source: Option<Source<'a>>,
    ply: usize,
    player: &'static str,
    r#move: String,
    best: String,
    before: &'static str,
    after: &'static str,
    blunder: bool,
    chances_before: Chances,
    chances_after: Chances,
    turning_point: bool,
    mistake: bool,
    loss: Chances,
    position: Option<String>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<CandidateObject>>,
    ended: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Players<'a>>,
}

/// The rows of the `analysis` of a `game`, as `analyze` gives them. A game among many has its number
/// and its `origin`.
pub fn rows<'a>(
    game: &'a Game<'_>,
    analysis: &Analysis,
    origin: Option<(u64, Origin<'a>)>,
    notation: Notation,
    with_candidates: bool,
) -> impl Iterator<Item = impl Serialize> {
    let variant = game.record().variant();
    let source = origin.map(|(number, Origin { file, line, .. })| Source {
        file,
        line,
        game: number,
        label: game.tags().label(),
        stated: game.tags().stated().map(|outcome| result_name(Some(outcome))),
    });
    let turning_point = analysis.turning_point().map(|row| row.ply);
    let mut position = Position::before(game.record());
    analysis.rows.iter().zip(&analysis.candidates).map(move |(row, candidates)| {
        let before = position.exact_fen();
        // The game has this move, so it is legal.
        let _ = position.play(row.square);
        RowObject {
            source,
            ply: row.ply,
            player: row.player.name(),
            r#move: notation.name(variant, row.square),
            best: notation.name(variant, row.best),
            before: value_name(row.before.value()),
            after: value_name(row.after.value()),
            blunder: row.is_blunder(),
            chances_before: Chances(row.before.chances()),
            chances_after: Chances(row.after.chances()),
            turning_point: turning_point == Some(row.ply),
            mistake: row.is_mistake(),
            loss: Chances(row.loss()),
            position: before,
            result: result_name(game.result()),
            candidates: with_candidates
                .then(|| candidates.iter().map(|it| candidate(it, variant, notation)).collect()),
            ended: game.ending().map(Ending::name),
            players: game.players().map(|[x, o]| Players { x, o }),
        }
    })
}
