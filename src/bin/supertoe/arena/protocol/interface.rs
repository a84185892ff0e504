//! What each protocol is made of.

use std::fmt;

use supertoe::{Position, Square, Variant};

use super::engine::Engine;
use super::forfeit::NoMove;
use super::link::Link;
use crate::system::terminal::Failure;

/// Both ends of a protocol: the engine's, which answers, and the manager's, which asks.
#[derive(Debug)]
pub struct Protocol {
    pub name: &'static str,
    pub default_variant: fn() -> Variant,
    /// Whether the protocol can carry a game, and in words the games that it can.
    pub carries: fn(&Position) -> bool,
    pub games: &'static str,
    /// Whether a manager that begins with this line speaks the protocol.
    pub opens_with: fn(&str) -> bool,
    /// Plays as the engine until told to end.
    pub serve: fn(&mut Engine, Variant) -> Result<(), Failure>,
    /// Prepares an engine for a game.
    pub begin_game: fn(&mut Link, &Position) -> Result<(), NoMove>,
    /// Asks an engine for a move. The flag is set if the engine knows every move but the last.
    pub ask: fn(&mut Link, &Position, bool) -> Result<Square, NoMove>,
    /// The message that asks an engine to end. If there is none, each game gets a new process.
    pub farewell: Option<&'static str>,
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// The first word of `line`, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
