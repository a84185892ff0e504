//! `supertoe analyze`.

use supertoe::Variant;

use super::{analysis, json};
use crate::cli::options::{Empty, GameArgs, LimitArgs, TextOrJson, start};
use crate::system::terminal::{Console, Exit, Failure, Progress, Unit, console};

#[derive(Debug, clap::Args)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    limits: LimitArgs<{ analysis::DEFAULT_MS }>,

    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl AnalyzeArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let game = start::position(&self.game, Empty::Never, variant, console)?;
        let progress = Progress::new(Unit::Positions, None);
        let analysis = analysis::run(&game, self.limits.limits(), &progress)?;
        match self.format {
            TextOrJson::Text => console.out(analysis::table(&analysis))?,
            TextOrJson::Json => console::print_json(json::rows(&analysis))?,
        }
        Ok(Exit::Done)
    }
}
