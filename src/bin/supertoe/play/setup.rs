//! The questions before a match.

use std::num::NonZeroU32;

use anyhow::{Context, bail};
use supertoe::opponent::Builtin;
use supertoe::{Position, Variant};

use super::prompt::Prompt;
use super::{Halt, board};
use crate::contestant::Contestant;
use crate::options::opponent;
use crate::options::start;
use crate::terminal::console::Console;
use crate::terminal::prose::menu;

/// Who sits across from the person who runs the command.
#[derive(Clone, Debug)]
pub enum Rival {
    Human,
    Computer(Contestant),
}

impl Rival {
    const HUMAN: &str = "human";

    /// The names of those that need no command.
    pub fn names() -> impl Iterator<Item = &'static str> {
        [Self::HUMAN].into_iter().chain(Builtin::LIST.iter().map(|builtin| builtin.name()))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        if text == Self::HUMAN {
            return Ok(Self::Human);
        }
        Contestant::parse(text).map(Self::Computer).map_err(|error| format!("{error:#}"))
    }

    /// The variant of its protocol, if it is a program.
    fn usual_variant(&self) -> Option<Variant> {
        match self {
            Self::Human => None,
            Self::Computer(computer) => Contestant::usual_variant([computer]),
        }
    }

    /// Checks that this rival plays the game of `position`.
    pub fn check(&self, position: &Position) -> anyhow::Result<()> {
        match self {
            Self::Human => Ok(()),
            Self::Computer(computer) => computer.check(position),
        }
    }
}

/// What the arguments say of a match.
pub struct Options {
    pub rival: Option<Rival>,
    pub start: Option<Position>,
    pub rounds: Option<NonZeroU32>,
}

/// A match with nothing left open.
pub struct Plan {
    pub rival: Rival,
    /// Where the first round starts.
    pub start: Position,
    pub rounds: NonZeroU32,
}

impl Options {
    /// Fills in what is open: by asking on a terminal, unless board and opponent are both given.
    pub fn settle(self, prompt: &mut Prompt, console: Console) -> Result<Plan, Halt> {
        let Self { mut rival, mut start, mut rounds } = self;
        if start.is_none()
            && let Some(variant) = rival.as_ref().and_then(Rival::usual_variant)
        {
            start = Some(start::empty_board(variant, None)?);
        }
        if prompt.is_terminal() && (rival.is_none() || start.is_none()) {
            console.tell("Press Enter to take the answer in brackets.");
            let asked =
                rival.take().map_or_else(|| ask_rival(prompt, start.as_ref(), console), Ok)?;
            let rival = rival.insert(asked);
            if start.is_none() {
                start = Some(board::ask(rival, prompt, console)?);
            }
            if rounds.is_none() {
                rounds = Some(prompt.ask("How many rounds? [1] ", count)?);
            }
        }
        let start = start.map_or_else(|| start::empty_board(Variant::default(), None), Ok)?;
        let rival = rival.unwrap_or(Rival::Computer(Contestant::Builtin(Builtin::default())));
        rival.check(&start)?;
        Ok(Plan { rival, start, rounds: rounds.unwrap_or(NonZeroU32::MIN) })
    }
}

fn ask_rival(
    prompt: &mut Prompt,
    start: Option<&Position>,
    console: Console,
) -> Result<Rival, Halt> {
    let is_person =
        prompt.ask(
            "Play against a person or the computer? [computer] ",
            |answer| match answer {
                "p" | "person" | "a person" | "h" | "human" | "m" | "manual" => Ok(true),
                "" | "c" | "computer" | "the computer" | "a" | "automatic" => Ok(false),
                _ => {
                    bail!("Answer `person` (or M, for manual) or `computer` (or A, for automatic).")
                }
            },
        )?;
    if is_person {
        return Ok(Rival::Human);
    }
    let all = Builtin::LIST;
    let plays =
        |computer: &Builtin| start.map_or(Ok(()), |start| opponent::check(*computer, start));
    let usual = all.iter().find(|computer| plays(computer).is_ok()).copied().unwrap_or_default();
    let names = all.iter().map(|computer| computer.name()).collect::<Vec<_>>().join(", ");
    console.tell(menu(all.iter().map(|computer| (computer.name(), computer.summary()))));
    prompt.ask(&format!("Which computer? [{usual}] "), |answer| {
        let typed = all.iter().find(|computer| computer.name().starts_with(answer));
        let computer = if answer.is_empty() { Some(&usual) } else { typed };
        let computer = computer.with_context(|| format!("Answer one of {names}."))?;
        plays(computer).map(|()| Rival::Computer(Contestant::Builtin(*computer)))
    })
}

fn count(answer: &str) -> anyhow::Result<NonZeroU32> {
    let rounds = if answer.is_empty() { Some(NonZeroU32::MIN) } else { answer.parse().ok() };
    rounds.context("Answer with a whole number, 1 or more.")
}
