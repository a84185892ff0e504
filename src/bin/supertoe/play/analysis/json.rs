//! A game's verdicts as JSON.

use std::borrow::Cow;

use serde::Serialize;
use supertoe::analysis::Analysis;
use supertoe::report::{Origin, result_name};
use supertoe::{Ending, Game, Position};

use super::text::Namer;
use crate::play::json::{CandidateObject, Chances, candidate, reads_back, value_name};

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
pub struct RowObject<'a> {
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

/// An object for each row of the `analysis` of `game`, with its number and its `origin` if it is one of many.
pub fn rows<'a>(
    game: &'a Game<'_>,
    analysis: &Analysis,
    origin: Option<(u64, Origin<'a>)>,
    with_candidates: bool,
    name: Namer<'_>,
) -> impl Iterator<Item = RowObject<'a>> {
    let source = origin.map(|(number, Origin { file, line, .. })| Source {
        file,
        line,
        game: number,
        label: game.tags().label(),
        stated: game.tags().stated().map(|outcome| result_name(Some(outcome))),
    });
    let (turning_point, mut position) =
        (analysis.turning_point().map(|row| row.ply), Position::from(game.record()));
    position.rewind(0);
    analysis.rows.iter().zip(&analysis.candidates).map(move |(row, candidates)| {
        let before = position.fen().filter(|rows| reads_back(rows, &position));
        position.play(row.square).expect("the game has this move");
        RowObject {
            source,
            ply: row.ply,
            player: row.player.name(),
            r#move: name(row.square),
            best: name(row.best),
            before: value_name(row.before.value()),
            after: value_name(row.after.value()),
            blunder: row.is_blunder(),
            chances_before: Chances(row.before.chances()),
            chances_after: Chances(row.after.chances()),
            turning_point: turning_point == Some(row.ply),
            mistake: row.is_doubtful(),
            loss: Chances(row.loss()),
            position: before,
            result: result_name(game.result()),
            candidates: with_candidates
                .then(|| candidates.iter().map(|it| candidate(it, name)).collect()),
            ended: game.ending().map(Ending::name),
            players: game.players().map(|[x, o]| Players { x, o }),
        }
    })
}
