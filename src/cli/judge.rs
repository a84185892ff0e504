//! `supertoe GAME`: the main job.

use anyhow::anyhow;
use supertoe::{Parser, Variant};

use super::console::{self, Console};
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::{args, notes};
use crate::report::{FormatName, describe_rejection};

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Judge {
    #[command(flatten)]
    game: GameArgs,

    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: FormatName,

    /// Exit with 1 if a move is rejected
    #[arg(long)]
    strict: bool,

    /// Print no notes on stderr, only errors
    #[arg(short, long)]
    quiet: bool,
}

impl Judge {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, source) =
            self.game.load(Parser::new(variant)).map_err(|failure| self.reconsider(failure))?;
        let report = supertoe::judge(&record);

        let mut out = Vec::new();
        self.format.format().single(&mut out, source.origin(), &report);
        console::print(&out)?;

        if self.format == FormatName::Text && !self.quiet {
            notes::on_moves(console, &report, &source);
            notes::on_result(console, &report);
        }
        match report.rejected.first() {
            Some(rejection) if self.strict => {
                console.error(format_args!("--strict: {}", describe_rejection(rejection)));
                Ok(Exit::BadRecord)
            }
            _ => Ok(Exit::Done),
        }
    }

    /// A mistyped command arrives here as moves, but it is wrong usage and not a bad record.
    fn reconsider(&self, failure: Failure) -> Failure {
        let word = self.game.first_word().filter(|_| matches!(failure, Failure::Malformed(_)));
        word.and_then(args::mistyped_command).map_or(failure, |message| anyhow!(message).into())
    }
}
