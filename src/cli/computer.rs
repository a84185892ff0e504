//! The computer opponents by name.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Context;
use clap::ValueEnum;
use supertoe::Position;
use supertoe::opponent::{Classic, Opponent, Random, Strong};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Computer {
    #[default]
    Strong,
    Classic,
    Random,
}

/// How an opponent is set up. Only `strong` has use for more than the seed.
#[derive(Debug, Default)]
pub struct Settings {
    pub seed: u64,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// Is set on Ctrl-C.
    pub interrupted: Arc<AtomicBool>,
}

impl Settings {
    fn strong(&self) -> Strong {
        let strong = Strong::new(self.seed).stop_when(Arc::clone(&self.interrupted));
        let strong = self.time.into_iter().fold(strong, Strong::time);
        self.nodes.into_iter().fold(strong, Strong::nodes)
    }
}

impl Computer {
    pub fn create(self, settings: &Settings) -> Box<dyn Opponent> {
        match self {
            Self::Strong => Box::new(settings.strong()),
            Self::Classic => Box::new(Classic::new(settings.seed)),
            Self::Random => Box::new(Random::new(settings.seed)),
        }
    }

    /// Checks that this opponent plays the game of `position`.
    pub fn check(self, position: &Position) -> anyhow::Result<()> {
        let accepted = self.create(&Settings::default()).accepts(position);
        accepted.with_context(|| format!("`{self}` can't play this game"))
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
