//! The computer opponents by name.

use std::fmt;

use anyhow::Context;
use clap::ValueEnum;
use supertoe::Position;
use supertoe::opponent::{Classic, Opponent, Random};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Computer {
    #[default]
    Random,
    Classic,
}

impl Computer {
    pub fn create(self, seed: u64) -> Box<dyn Opponent> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Classic => Box::new(Classic::new(seed)),
        }
    }

    /// Checks that this opponent plays the game of `position`.
    pub fn check(self, position: &Position) -> anyhow::Result<()> {
        let accepted = self.create(0).accepts(position);
        accepted.with_context(|| format!("`{self}` can't play this game"))
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
