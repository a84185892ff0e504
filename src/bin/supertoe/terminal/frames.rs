//! A game's pictures, one after each move.

use std::mem::take;
use std::ops::RangeInclusive;

use anyhow::ensure;
use supertoe::picture::Picture;
use supertoe::{Notation, Position, Record, Square};

use super::caption;
use super::console::Console;
use super::failure::Failure;
use super::paint::Painted;

/// How many pictures or rejections are gathered for each write.
const LINES_A_WRITE: usize = 64;

/// Checks that `from` and `to` are among the `played` moves of a game, and in order.
pub fn range(from: usize, to: usize, played: usize) -> anyhow::Result<RangeInclusive<usize>> {
    for number in [from, to] {
        ensure!(
            (1..=played).contains(&number),
            "there is no move {number}: the game has moves 1 to {played}"
        );
    }
    ensure!(from <= to, "move {from} comes after move {to}: the game has moves 1 to {played}");
    Ok(from..=to)
}

/// Shows the position after each of the played `moves`, with the moves rejected before it. Without
/// a `board` to zoom into, the pictures of a deep game follow its moves.
pub fn show(
    console: Console,
    record: &Record,
    moves: &RangeInclusive<usize>,
    board: Option<Square>,
) -> Result<(), Failure> {
    let mut position =
        Position::new(record.variant(), record.depth()).map_err(anyhow::Error::new)?;
    let (mut gap, mut lines) = ("", Vec::new());
    for &square in record.moves() {
        let number = position.record().moves().len() + 1;
        if number > *moves.end() && position.check(square).is_ok() {
            break;
        }
        if number < *moves.start() {
            let _ = position.play(square);
            continue;
        }
        match caption::play(Notation::STANDARD, &mut position, square) {
            Ok(caption) => {
                let zoomed = Picture::zoomed(&position, board);
                let picture = Painted(zoomed.unwrap_or_else(|_| Picture::new(&position)));
                lines.push(format!("{gap}{caption}\n{picture}"));
                gap = "\n";
            }
            Err(reason) => {
                let (player, name) =
                    (position.turn(), caption::name(Notation::STANDARD, &position, square));
                lines.push(format!("{gap}{player} tries {name}, which is rejected: {reason}."));
                gap = "";
            }
        }
        if lines.len() == LINES_A_WRITE {
            console.say(take(&mut lines).join("\n"))?;
        }
    }
    if !lines.is_empty() {
        console.say(lines.join("\n"))?;
    }
    Ok(())
}
