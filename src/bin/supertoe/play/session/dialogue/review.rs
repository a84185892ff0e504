//! The offer to look at a round again.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, bail};
use supertoe::opponent::Limits;
use supertoe::play::Action;
use supertoe::replay::Replay;
use supertoe::{Game, Notation, Position};

use super::prompter::Prompter;
use crate::play::session::view::Next;
use crate::play::{analysis, frames};
use crate::system::terminal::{Failure, Progress, Unit};

/// Why the person has stopped looking.
pub enum Departure {
    Next(Next),
    Save(String),
}

enum Request {
    Leave(Departure),
    Analyze,
    /// A replay whose moves may still have to be asked for.
    Replay(Option<Span>),
}

/// The moves of a replay, as far as an answer gives them.
enum Span {
    From(usize),
    Whole(RangeInclusive<usize>),
}

/// Replays or analyses a finished game for as long as the person wants.
pub fn offer(game: &Game<'_>, prompter: &mut Prompter) -> Result<Departure, Failure> {
    let last = game.report().played;
    let question =
        format!("Replay? Type a range such as 1-{last}, `analyze`, `again`, or Enter to go on: ");
    loop {
        let span = match prompter.ask_verbatim(&question, |answer| request(answer, last))? {
            Request::Leave(departure) => return Ok(departure),
            Request::Analyze => {
                analyze(&game.record().into(), prompter)?;
                continue;
            }
            Request::Replay(Some(span)) => span,
            Request::Replay(None) => {
                prompter.ask("From which move? [1] ", |answer| span(answer, last))?
            }
        };
        let moves = match span {
            Span::Whole(moves) => moves,
            Span::From(from) => {
                let question = format!("To which move? [{last}] ");
                prompter
                    .ask(&question, |answer| frames::range(from, number(answer, last)?, last))?
            }
        };
        frames::show(&Replay::new(game, moves, None), |text| prompter.out(text))?;
    }
}

fn analyze(game: &Position, prompter: &Prompter) -> Result<(), Failure> {
    let time = Duration::from_millis(analysis::DEFAULT_MS);
    let limits = Limits::new().time(time).stop_when(prompter.interrupt.flag());
    let progress = Progress::new(Unit::Positions, None);
    match analysis::run(game, &limits, analysis::DEFAULT_SEED, &progress) {
        Err(Failure::Trouble(reason)) => prompter.err(reason),
        analysis => prompter.out(analysis::report(&analysis?, Notation::STANDARD))?,
    }
    Ok(())
}

fn request(answer: &str, last: usize) -> anyhow::Result<Request> {
    if let Some(path) = Action::file_to_save(answer) {
        return Ok(Request::Leave(Departure::Save(path?)));
    }
    Ok(match &*answer.to_ascii_lowercase() {
        "" | "n" | "no" => Request::Leave(Departure::Next(Next::Done)),
        "again" => Request::Leave(Departure::Next(Next::Again)),
        "y" | "yes" | "r" | "replay" => Request::Replay(None),
        "a" | "analyze" | "analyse" => Request::Analyze,
        word if word.bytes().all(|byte| !byte.is_ascii_digit()) && word != "all" => {
            bail!(
                "Type a range such as 1-{last}, `all`, `analyze`, `save FILE`, `again` or `quit`."
            )
        }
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
