//! A game's pictures, one after each move.

use std::ops::RangeInclusive;

use anyhow::ensure;
use supertoe::picture::Picture;
use supertoe::{Position, Record, Square};

use super::caption;
use super::console::Console;
use super::failure::Failure;
use super::paint::Painted;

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
    let mut gap = "";
    for &square in record.moves() {
        let number = position.record().moves().len() + 1;
        if number > *moves.end() && position.check(square).is_ok() {
            break;
        }
        if number < *moves.start() {
            let _ = position.play(square);
            continue;
        }
        match caption::play(&mut position, square) {
            Ok(caption) => {
                let zoomed = Picture::zoomed(&position, board);
                let picture = Painted(zoomed.unwrap_or_else(|_| Picture::new(&position)));
                console.say(format_args!("{gap}{caption}\n{picture}"))?;
                gap = "\n";
            }
            Err(reason) => {
                let (player, name) = (position.turn(), caption::name(&position, square));
                console.say(format_args!(
                    "{gap}{player} tries {name}, which is rejected: {reason}."
                ))?;
                gap = "";
            }
        }
    }
    Ok(())
}
