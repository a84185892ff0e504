//! `supertoe analyze`.

use std::sync::atomic::Ordering;
use std::time::Duration;

use supertoe::{Position, Variant};

use super::computer::{Computer, Settings};
use super::console::Console;
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::options::{self, TextOrJson};
use super::progress::{Progress, Unit};
use super::start::{self, Empty};
use crate::analysis::Analysis;

const DEFAULT_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
pub struct Analyze {
    #[command(flatten)]
    game: GameArgs,

    /// How long to think about each move [default: 100ms, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// How many positions to search for each move; without --time, the answer is repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl Analyze {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let game = start::position(&self.game, Empty::Nothing, variant, None, console)?;
        start::check_searchable(&game)?;
        let analysis =
            analyze(&game, Settings { time: self.time, nodes: self.nodes, ..Settings::default() })?;
        console.say(match self.format {
            TextOrJson::Text => analysis.table(),
            TextOrJson::Json => analysis.json(),
        })?;
        Ok(Exit::Done)
    }
}

/// Analyses a game, with a progress bar if that takes long.
pub fn analyze(game: &Position, mut settings: Settings) -> Result<Analysis, Failure> {
    if settings.nodes.is_none() {
        settings.time.get_or_insert(DEFAULT_TIME);
    }
    let progress = Progress::new(Unit::Positions, Some(game.record().moves().len() as u64 + 1));
    let analysis = Analysis::of(game, &mut *Computer::Strong.create(&settings), || {
        progress.advance(1);
        if settings.interrupted.load(Ordering::Relaxed) {
            Err(Failure::Interrupted)
        } else {
            Ok(())
        }
    });
    progress.clear();
    analysis
}
