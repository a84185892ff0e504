//! A game's pictures, one after each move.

use std::mem::take;
use std::ops::RangeInclusive;

use anyhow::{anyhow, ensure};
use supertoe::picture::{Picture, ZoomError};
use supertoe::replay::Replay;
use supertoe::{Notation, Position, Reason, Square};

use crate::system::terminal::{Painted, StdoutError};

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

/// Gives `out` the position after each played move of a `replay`, with the moves rejected before it.
pub fn show(
    replay: &Replay<'_>,
    mut out: impl FnMut(String) -> Result<(), StdoutError>,
) -> Result<(), StdoutError> {
    let (mut gap, mut lines) = ("", Vec::new());
    let mut position = replay.start();
    for frame in replay.frames() {
        lines.push(format!("{gap}{}", frame.play(Notation::STANDARD, &mut position)));
        let has_picture = frame.rejection.is_none_or(Reason::is_foul);
        gap = if has_picture { "\n" } else { "" };
        if has_picture {
            lines.push(Painted(replay.picture(&position)).to_string());
        }
        if lines.len() >= LINES_A_WRITE {
            out(take(&mut lines).join("\n"))?;
        }
    }
    if !lines.is_empty() {
        out(lines.join("\n"))?;
    }
    Ok(())
}
