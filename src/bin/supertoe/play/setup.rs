//! The questions before a match.

use std::num::NonZeroU32;

use anyhow::{Context, anyhow, bail};
use supertoe::opponent::Builtin;
use supertoe::{Position, Variant};

use super::Halt;
use super::prompt::Prompt;
use crate::contestant::Contestant;
use crate::options::opponent;
use crate::options::start;
use crate::terminal::console::Console;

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
    fn check(&self, position: &Position) -> anyhow::Result<()> {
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
            let asked = rival.take().map_or_else(|| ask_rival(prompt, start.as_ref()), Ok)?;
            let rival = rival.insert(asked);
            if start.is_none() {
                console.tell(boards());
                start = Some(prompt.ask("Which board? [3x3] ", |answer| board(answer, rival))?);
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

/// The boards to choose from.
fn boards() -> String {
    let width = Variant::LIST.iter().map(|listing| listing.name.len()).max().unwrap_or(0);
    let lines =
        Variant::LIST.iter().map(|each| format!("  {:width$}  {}\n", each.name, each.summary));
    lines.collect::<String>()
        + "A nested board has depth 2, unless you add another, as in `closed 3`."
}

fn ask_rival(prompt: &mut Prompt, start: Option<&Position>) -> Result<Rival, Halt> {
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
    prompt.ask(&format!("Which computer: {names}? [{usual}] "), |answer| {
        let typed = all.iter().find(|computer| computer.name().starts_with(answer));
        let computer = if answer.is_empty() { Some(&usual) } else { typed };
        let computer = computer.with_context(|| format!("Answer one of {names}."))?;
        plays(computer).map(|()| Rival::Computer(Contestant::Builtin(*computer)))
    })
}

fn board(answer: &str, rival: &Rival) -> anyhow::Result<Position> {
    let answer = answer.replace('×', "x");
    let words: Vec<_> = answer.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let (name, depth) = match words[..] {
        [] => ("3x3".into(), None),
        [side] if is_number(side) => (format!("{side}x{side}"), None),
        [width, height] if is_number(width) => (format!("{width}x{height}"), None),
        [width, height, line] if is_number(height) && is_number(width) => {
            (format!("{width}x{height}k{line}"), None)
        }
        [size, line] if size.contains('x') && is_number(line) => (format!("{size}k{line}"), None),
        [name, depth] if is_number(depth) => {
            (name.into(), Some(depth.parse().unwrap_or(usize::MAX)))
        }
        _ => (words.concat(), None),
    };
    let variant: Variant = name.parse().context("There is no such board")?;
    let position = start::empty_board(variant, depth)
        .map_err(|error| anyhow!("There is no such board: {}", error.root_cause()))?;
    rival.check(&position).map(|()| position)
}

fn count(answer: &str) -> anyhow::Result<NonZeroU32> {
    let rounds = if answer.is_empty() { Some(NonZeroU32::MIN) } else { answer.parse().ok() };
    rounds.context("Answer with a whole number, 1 or more.")
}
