//! The offer to look at a round again.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, bail};
use supertoe::Position;
use supertoe::opponent::{Builtin, Limits};

use super::prompt::Prompt;
use super::{Halt, action, save};
use crate::options::opponent;
use crate::terminal::console::Console;
use crate::terminal::{analysis, frames};

enum Request {
    GoOn,
    Analyze,
    Save(PathBuf),
    /// A replay whose moves may still have to be asked for.
    Replay(Option<Span>),
}

/// The moves of a replay, as far as an answer gives them.
enum Span {
    From(usize),
    Whole(RangeInclusive<usize>),
}

/// Replays, analyses or saves a finished game for as long as the person wants.
pub fn offer(
    game: &Position,
    limits: &Limits,
    prompt: &mut Prompt,
    console: Console,
) -> Result<(), Halt> {
    let (record, last) = (game.record(), game.record().moves().len());
    let question = format!("Replay? Type a range such as 1-{last}, `analyze`, or Enter to go on: ");
    loop {
        let span = match prompt.ask_verbatim(&question, |answer| request(answer, last))? {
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
            Request::Save(path) => {
                save::on_request(&path, game, console)?;
                continue;
            }
            Request::Replay(Some(span)) => span,
            Request::Replay(None) => {
                prompt.ask("From which move? [1] ", |answer| span(answer, last))?
            }
        };
        let moves = match span {
            Span::Whole(moves) => moves,
            Span::From(from) => {
                let question = format!("To which move? [{last}] ");
                prompt.ask(&question, |answer| frames::range(from, number(answer, last)?, last))?
            }
        };
        frames::show(console, record, &moves, None)?;
    }
}

fn request(answer: &str, last: usize) -> anyhow::Result<Request> {
    if let Some(path) = action::file_to_save(answer) {
        return path.map(Request::Save);
    }
    Ok(match &*answer.to_ascii_lowercase() {
        "" | "n" | "no" => Request::GoOn,
        "y" | "yes" | "r" | "replay" => Request::Replay(None),
        "a" | "analyze" | "analyse" => Request::Analyze,
        moves => Request::Replay(Some(span(moves, last)?)),
    })
}

fn span(answer: &str, last: usize) -> anyhow::Result<Span> {
    let words = answer.split([' ', '-', '–', ',', '.']).filter(|word| !["", "to"].contains(word));
    Ok(match words.collect::<Vec<_>>()[..] {
        [] => Span::From(1),
        ["all"] => Span::Whole(1..=last),
        [from] => Span::From(*frames::range(number(from, 1)?, last, last)?.start()),
        [from, to] => Span::Whole(frames::range(number(from, 1)?, number(to, last)?, last)?),
        _ => bail!("Type the numbers of two moves, such as 1-{last}."),
    })
}

fn number(answer: &str, default: usize) -> anyhow::Result<usize> {
    if answer.is_empty() { Some(default) } else { answer.parse().ok() }
        .context("That is not a move's number.")
}
