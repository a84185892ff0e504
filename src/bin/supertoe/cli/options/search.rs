//! `--time`, `--nodes` and `--seed`.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use supertoe::opponent::Limits;

use super::values;

/// The limits of a search, which takes `DEFAULT_MS` milliseconds if neither is given.
#[derive(Debug, clap::Args)]
pub struct LimitArgs<const DEFAULT_MS: u64> {
    #[arg(long, value_name = "T", value_parser = values::duration, help = format!(
        "How long to think about a move [default: {}, unless --nodes is given]",
        humantime::format_duration(Duration::from_millis(DEFAULT_MS)),
    ))]
    time: Option<Duration>,

    /// How many positions to search for a move; without --time, the clock plays no part
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl<const DEFAULT_MS: u64> LimitArgs<DEFAULT_MS> {
    pub fn limits(&self) -> Limits {
        let default = self.nodes.is_none().then_some(Duration::from_millis(DEFAULT_MS));
        let mut limits = Limits::new();
        (limits.time, limits.nodes) = (self.time.or(default), self.nodes);
        limits
    }
}

#[derive(Debug, clap::Args)]
pub struct SeedArgs {
    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }
}

/// A seed for a run that was given none.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(())
}
