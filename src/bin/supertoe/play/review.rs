//! The offer to look at a round again.

use std::ops::RangeInclusive;

use anyhow::{Context, bail};
use supertoe::Position;
use supertoe::opponent::{Builtin, Limits};

use super::Halt;
use super::prompt::Prompt;
use crate::options::opponent;
use crate::terminal::console::Console;
use crate::terminal::{analysis, frames};

enum Request {
    GoOn,
    Analyze,
    Replay(RangeInclusive<usize>),
    /// A replay whose last move, and perhaps whose first, is still to be asked for.
    ReplayFrom(Option<usize>),
}

/// Replays or analyses a finished game for as long as the person wants.
pub fn offer(
    game: &Position,
    limits: &Limits,
    prompt: &mut Prompt,
    console: Console,
) -> Result<(), Halt> {
    let (record, last) = (game.record(), game.record().moves().len());
    let question = format!("Replay? Type a range such as 1-{last}, `analyze`, or Enter to go on: ");
    loop {
        let moves = match prompt.ask(&question, |answer| request(answer, last))? {
            Request::GoOn => return Ok(()),
            Request::Analyze => {
                // The time for a move in the match would make this far too slow.
                let mut limits = limits.clone();
                limits.time = None;
                match opponent::check_depth(Builtin::default(), game) {
                    Ok(()) => console.say(analysis::table(&analysis::run(game, limits)?))?,
                    Err(reason) => console.tell(reason),
                }
                continue;
            }
            Request::Replay(moves) => moves,
            Request::ReplayFrom(from) => {
                let first =
                    |answer: &str| Ok(*frames::range(number(answer, 1)?, last, last)?.start());
                let from = from.map_or_else(|| prompt.ask("From which move? [1] ", first), Ok)?;
                let question = format!("To which move? [{last}] ");
                prompt.ask(&question, |answer| frames::range(from, number(answer, last)?, last))?
            }
        };
        frames::show(console, record, &moves, None)?;
    }
}

fn request(answer: &str, last: usize) -> anyhow::Result<Request> {
    let words = answer.split([' ', '-', ',', '.']).filter(|word| !["", "to"].contains(word));
    Ok(match words.collect::<Vec<_>>()[..] {
        [] | ["n" | "no"] => Request::GoOn,
        ["y" | "yes" | "r" | "replay"] => Request::ReplayFrom(None),
        ["a" | "analyze" | "analyse"] => Request::Analyze,
        ["all"] => Request::Replay(1..=last),
        [from] => Request::ReplayFrom(Some(*frames::range(number(from, 1)?, last, last)?.start())),
        [from, to] => Request::Replay(frames::range(number(from, 1)?, number(to, last)?, last)?),
        _ => bail!("Type the numbers of two moves, such as 1-{last}."),
    })
}

fn number(answer: &str, default: usize) -> anyhow::Result<usize> {
    if answer.is_empty() { Some(default) } else { answer.parse().ok() }
        .context("That is not a move's number.")
}
