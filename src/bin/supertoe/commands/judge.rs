//! `supertoe GAME`: the main job.

use supertoe::report::Format;
use supertoe::{Parser, Variant};

use crate::options::game::GameArgs;
use crate::options::{self, notes};
use crate::terminal::console::{self, Console};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::prose::describe_rejection;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Judge {
    #[command(flatten)]
    game: GameArgs,

    /// How to write the report
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Exit with 1 if a move is rejected
    #[arg(long)]
    strict: bool,

    /// Print no notes on stderr, only errors
    #[arg(short, long)]
    quiet: bool,
}

impl Judge {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, source) = self.game.load(Parser::new(variant))?;
        let report = supertoe::judge(&record);
        console::print_reports(self.format, |out| out.single(source.origin(), &report))?;

        if self.format == Format::TEXT && !self.quiet {
            notes::on_moves(console, &report, &source);
            notes::on_result(console, &report);
        }
        match report.rejected.first() {
            Some(rejection) if self.strict => {
                console.error(format_args!("--strict: {}", describe_rejection(rejection)));
                Ok(Exit::Failed)
            }
            _ => Ok(Exit::Done),
        }
    }

    /// The first of the arguments that give the moves.
    pub fn first_word(&self) -> Option<&str> {
        self.game.first_word()
    }
}
