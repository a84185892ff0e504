//! The protocols by which programs play. Each has a file with both its ends: the engine's, which
//! answers, and the manager's, which asks.

mod codingame;
mod forfeit;
mod gomocup;
mod link;
mod moves;
mod remote;
mod ugi;

use std::fmt;

use supertoe::{Position, Square, Variant};

use crate::engine::Engine;
use crate::terminal::failure::Failure;
pub use forfeit::{Cause, Forfeit, NoMove};
use link::Link;
pub use link::TimeControl;
pub use remote::Remote;

/// What each protocol implements.
trait Ends: Sync {
    fn default_variant(&self) -> Variant;

    /// Whether a manager that opens with `line` speaks this protocol.
    fn opens_with(&self, line: &str) -> bool;

    /// Plays as the engine until told to end. `variant` is the one that the user named.
    fn serve(&self, engine: &mut Engine, variant: Option<Variant>) -> Result<(), Failure>;

    /// Unless a manager can have an engine play the game of `position`, the games that it can.
    fn refusal(&self, position: &Position) -> Option<&'static str>;

    /// What asks an engine to end. Without it, a process plays one game and is then ended.
    fn farewell(&self) -> Option<&'static str>;

    /// Prepares the engine for the game of `position`.
    fn begin_game(&self, link: &mut Link, position: &Position) -> Result<(), NoMove>;

    /// Asks the engine for a move. If this `follows` its last, it knows all moves but the latest.
    fn ask(&self, link: &mut Link, position: &Position, follows: bool) -> Result<Square, NoMove>;
}

#[derive(Clone, Copy)]
pub struct Protocol {
    name: &'static str,
    ends: &'static dyn Ends,
}

impl Protocol {
    /// All of them. A match takes its variant from the first that one of its players speaks.
    pub const LIST: &[Self] = &[
        Self { name: "codingame", ends: &codingame::CodinGame },
        Self { name: "gomocup", ends: &gomocup::Gomocup },
        Self { name: "ugi", ends: &ugi::Ugi },
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::LIST.iter().copied().find(|protocol| protocol.name == name)
    }

    /// The protocol of a manager whose first line is `line`.
    pub fn opened_with(line: &str) -> Option<Self> {
        Self::LIST.iter().copied().find(|protocol| protocol.ends.opens_with(line))
    }

    /// Their names, for a sentence.
    pub fn names() -> String {
        Self::LIST.iter().map(|protocol| protocol.name).collect::<Vec<_>>().join(", ")
    }

    pub fn default_variant(self) -> Variant {
        self.ends.default_variant()
    }

    /// Plays as the engine until told to end.
    pub fn serve(self, engine: &mut Engine, variant: Option<Variant>) -> Result<(), Failure> {
        self.ends.serve(engine, variant)
    }

    /// Checks that an engine can be asked to play the game of `position`.
    pub fn check(self, position: &Position) -> anyhow::Result<()> {
        let Some(games) = self.ends.refusal(position) else { return Ok(()) };
        anyhow::bail!("the {self} protocol can't carry {}: it is for {games}", position.variant())
    }
}

impl PartialEq for Protocol {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The first word of `line`, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
