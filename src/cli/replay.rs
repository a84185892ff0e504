//! `supertoe replay`.

use std::ops::RangeInclusive;

use anyhow::ensure;
use supertoe::{Parser, Position, Record, Variant};

use super::console::Console;
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::options::ZoomArgs;
use super::paint::Painted;
use super::start;
use crate::picture::{Picture, Zoom, caption};

#[derive(Debug, clap::Args)]
pub struct Replay {
    #[command(flatten)]
    game: GameArgs,

    /// The first move to show, counting played moves from 1
    #[arg(long, value_name = "A", default_value_t = 1)]
    from: usize,

    /// The last move to show [default: the game's last]
    #[arg(long, value_name = "B")]
    to: Option<usize>,

    #[command(flatten)]
    zoom: ZoomArgs,
}

impl Replay {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, _) = self.game.load(Parser::new(variant))?;
        let played = supertoe::judge(&record).played;
        let moves = range(self.from, self.to.unwrap_or(played), played)?;
        let zoom = self.zoom.of(&start::board_of(&record))?;
        frames(console, &record, &moves, |_| zoom.clone()).map(|()| Exit::Done)
    }
}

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

/// Shows the position after each of the played `moves`, with the moves rejected before it.
pub fn frames(
    console: Console,
    record: &Record,
    moves: &RangeInclusive<usize>,
    zoom: impl Fn(&Position) -> Zoom,
) -> Result<(), Failure> {
    let mut position = start::board_of(record);
    let mut gap = "";
    let mut rejected = Vec::new();
    for &square in record.moves() {
        let number = position.record().moves().len() + 1;
        if number > *moves.end() && position.check(square).is_ok() {
            return Ok(());
        }
        if number < *moves.start() {
            let _ = position.play(square);
            continue;
        }
        match caption::play(&mut position, square) {
            Ok(caption) => {
                let picture = Painted(Picture::new(&position, &zoom(&position))).to_string();
                console.say(format_args!("{gap}{}{caption}\n{picture}", rejected.concat()))?;
                rejected.clear();
                gap = "\n";
            }
            Err(reason) => {
                let (player, name) = (position.turn(), caption::name(&position, square));
                rejected.push(format!("{player} tries {name}, which is rejected: {reason}.\n"));
            }
        }
    }
    // These came after the game's last played move.
    if rejected.is_empty() {
        Ok(())
    } else {
        console.say(format_args!("\n{}", rejected.concat().trim_end()))
    }
}
