//! What each protocol implements.

use std::fmt;

use supertoe::{Position, Square, Variant};

use super::engine::Engine;
use super::forfeit::NoMove;
use super::link::Link;
use crate::system::terminal::Failure;

/// Both ends of a protocol: the engine's, which answers, and the manager's, which asks.
pub trait Protocol: fmt::Debug + Sync {
    fn name(&self) -> &'static str;

    fn default_variant(&self) -> Variant;

    /// Whether a manager whose first line is `line` speaks this protocol.
    fn opens_with(&self, line: &str) -> bool;

    /// Plays as the engine until told to end. `variant` is the one that the user named.
    fn serve(&self, engine: &mut Engine, variant: Option<Variant>) -> Result<(), Failure>;

    /// Checks that this protocol can carry the game. If not, returns the games that it can.
    fn check(&self, position: &Position) -> Result<(), &'static str>;

    /// The message that asks an engine to end. If there is none, each game gets a new process.
    fn farewell(&self) -> Option<&'static str>;

    /// Prepares the engine for the game of `position`.
    fn begin_game(&self, link: &mut Link, position: &Position) -> Result<(), NoMove>;

    /// Asks the engine for a move. If `follows`, the engine already knows every move but the last.
    fn ask(&self, link: &mut Link, position: &Position, follows: bool) -> Result<Square, NoMove>;
}

impl fmt::Display for dyn Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The first word of `line`, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
