//! The offer to look at a round again.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, bail};
use supertoe::Position;

use super::Halt;
use super::prompt::Prompt;
use crate::cli::computer::Settings;
use crate::cli::console::Console;
use crate::cli::{analyze, replay, start};
use crate::picture::Zoom;

enum Wish {
    GoOn,
    Analyze,
    Replay(RangeInclusive<usize>),
    /// A replay whose last move, and perhaps whose first, is still to be asked for.
    ReplayFrom(Option<usize>),
}

/// Replays or analyses a finished game for as long as the person wants.
pub fn offer(
    game: &Position,
    settings: &Settings,
    prompt: &mut Prompt,
    console: Console,
) -> Result<(), Halt> {
    let (record, last) = (game.record(), game.record().moves().len());
    let question = format!("Replay? Type a range such as 1-{last}, `analyze`, or Enter to go on: ");
    loop {
        let moves = match prompt.ask(&question, |answer| wish(answer, last))? {
            Wish::GoOn => return Ok(()),
            Wish::Analyze => {
                let settings = Settings {
                    interrupted: Arc::clone(&settings.interrupted),
                    ..Settings::default()
                };
                match start::check_searchable(game) {
                    Ok(()) => console.say(analyze::analyze(game, settings)?.table())?,
                    Err(reason) => console.tell(reason),
                }
                continue;
            }
            Wish::Replay(moves) => moves,
            Wish::ReplayFrom(from) => {
                let first =
                    |answer: &str| Ok(*replay::range(number(answer, 1)?, last, last)?.start());
                let from = from.map_or_else(|| prompt.ask("From which move? [1] ", first), Ok)?;
                let question = format!("To which move? [{last}] ");
                prompt.ask(&question, |answer| replay::range(from, number(answer, last)?, last))?
            }
        };
        replay::frames(console, record, &moves, Zoom::following)?;
    }
}

fn wish(answer: &str, last: usize) -> anyhow::Result<Wish> {
    let words = answer.split([' ', '-', ',', '.']).filter(|word| !["", "to"].contains(word));
    Ok(match words.collect::<Vec<_>>()[..] {
        [] | ["n" | "no"] => Wish::GoOn,
        ["y" | "yes" | "r" | "replay"] => Wish::ReplayFrom(None),
        ["a" | "analyze" | "analyse"] => Wish::Analyze,
        ["all"] => Wish::Replay(1..=last),
        [from] => Wish::ReplayFrom(Some(*replay::range(number(from, 1)?, last, last)?.start())),
        [from, to] => Wish::Replay(replay::range(number(from, 1)?, number(to, last)?, last)?),
        _ => bail!("Type the numbers of two moves, such as 1-{last}."),
    })
}

fn number(answer: &str, default: usize) -> anyhow::Result<usize> {
    if answer.is_empty() { Some(default) } else { answer.parse().ok() }
        .context("That is not a move's number.")
}
