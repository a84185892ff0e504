//! A game's pictures, one after each move.

use std::mem::take;
use std::ops::RangeInclusive;

use anyhow::{anyhow, ensure};
use supertoe::picture::{Picture, ZoomError};
use supertoe::{Notation, Position, Reason, Record, Square};

use super::caption;
use crate::system::terminal::{Failure, Painted, StdoutError};

/// How many pictures and captions are gathered for each write.
const LINES_A_WRITE: usize = 64;

/// Checks that `from` and `to` are among the `played` moves of a game, and in order.
pub fn range(from: usize, to: usize, played: usize) -> anyhow::Result<RangeInclusive<usize>> {
    ensure!(played > 0, "the game was forfeited before its first move");
    for number in [from, to] {
        ensure!(
            (1..=played).contains(&number),
            "there is no move {number}: the game has moves 1 to {played}"
        );
    }
    ensure!(from <= to, "move {from} comes after move {to}: the game has moves 1 to {played}");
    Ok(from..=to)
}

/// Goes back to the position after `at` moves, as `--at` asks.
pub fn rewind(position: &mut Position, at: usize) -> anyhow::Result<()> {
    let played = position.record().moves().len();
    ensure!(at <= played, "--at {at} is outside the game: it takes 0 to {played}");
    position.rewind(at);
    Ok(())
}

/// The picture of one `board` of a game, or with `None` of the whole game.
pub fn zoomed(position: &Position, board: Option<Square>) -> anyhow::Result<Picture<'_>> {
    let depth = position.depth();
    Picture::zoomed(position, board).map_err(|error| {
        match (error, Picture::new(position).board()) {
            (ZoomError::TooDeep, Some(example)) => {
                anyhow!("{error} and this game has {depth}: zoom in with, say, `--board {example}`")
            }
            _ if depth == 1 => anyhow!("this game has no inner boards for --board to name"),
            _ => anyhow!("in a game of depth {depth}, --board takes fewer than {depth} steps"),
        }
    })
}

/// A move of a replay.
pub struct Frame<'a> {
    /// Its number in the record, from 1. That counts rejected moves too.
    pub place: usize,
    pub square: Square,
    pub rejection: Option<Reason>,
    pub caption: String,
    /// The position after it.
    pub position: &'a Position,
}

impl Frame<'_> {
    /// The number of moves that have been played after it.
    pub fn ply(&self) -> usize {
        self.position.record().moves().len()
    }
}

/// Calls `visit` for each of the played `moves`, and for the moves rejected around them.
pub fn walk(
    record: &Record,
    moves: &RangeInclusive<usize>,
    mut visit: impl FnMut(Frame<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let position =
        &mut Position::new(record.variant(), record.depth()).map_err(anyhow::Error::new)?;
    for (place, &square) in (1..).zip(record.moves()) {
        let number = position.record().moves().len() + 1;
        if number > *moves.end() && position.check(square).is_ok() {
            break;
        }
        if number < *moves.start() {
            let _ = position.submit(square);
            continue;
        }
        let played = caption::play(Notation::STANDARD, position, square, Some(place));
        let rejection = played.as_ref().err().copied();
        let caption = played.unwrap_or_else(|reason| {
            // A foul ends the game.
            let _ = position.submit(square);
            caption::rejection(position, square, place, reason)
        });
        visit(Frame { place, square, rejection, caption, position })?;
    }
    Ok(())
}

/// Gives `out` the position after each of the played `moves`, with the moves rejected before it.
/// Without a `board` to zoom into, the pictures of a deep game follow its moves.
pub fn show(
    record: &Record,
    moves: &RangeInclusive<usize>,
    board: Option<Square>,
    mut out: impl FnMut(String) -> Result<(), StdoutError>,
) -> Result<(), Failure> {
    let (mut gap, mut lines) = ("", Vec::new());
    walk(record, moves, |Frame { rejection, caption, position, .. }| {
        lines.push(format!("{gap}{caption}"));
        let has_picture = rejection.is_none_or(Reason::is_foul);
        gap = if has_picture { "\n" } else { "" };
        if has_picture {
            let zoomed =
                Picture::zoomed(position, board).unwrap_or_else(|_| Picture::new(position));
            lines.push(Painted(zoomed).to_string());
        }
        if lines.len() >= LINES_A_WRITE {
            out(take(&mut lines).join("\n"))?;
        }
        Ok(())
    })?;
    if !lines.is_empty() {
        out(lines.join("\n"))?;
    }
    Ok(())
}
