//! `supertoe GAME`: the main job.

use supertoe::report::Format;
use supertoe::{Variant, message};

use crate::cli::options::{self, GameArgs, notes};
use crate::system::terminal::prose::first_fault;
use crate::system::terminal::{Console, Exit, Failure, console};

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    game: GameArgs,

    /// How to write the report
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Exit with 1 if a move is rejected, or the board contradicts a stated result
    #[arg(long)]
    strict: bool,

    /// Print no notes on stderr, only errors
    #[arg(short, long)]
    quiet: bool,
}

impl JudgeArgs {
    /// A `game` with no options.
    pub fn of(game: GameArgs) -> Self {
        Self { game, ..Self::default() }
    }

    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (game, source) = self.game.load(&self.game.reading.parser(variant)?)?;
        console::print_reports(self.format, |out| out.single(source.origin(), &game))?;

        if !self.quiet {
            notes::on_source(console, &source);
        }
        if self.format == Format::TEXT && !self.quiet {
            notes::on_moves(console, game.report(), &source);
            message::on_result(&game).inspect(|note| console.note(note));
        }
        let contradiction = message::contradiction(source.origin(), &game);
        if self.strict
            && let Some(fault) = first_fault(game.report())
                .map(ToString::to_string)
                .or_else(|| contradiction.clone())
        {
            console.error(format_args!("--strict: {fault}"));
            return Ok(Exit::Failed);
        }
        if let Some(contradiction) = contradiction.filter(|_| !self.quiet) {
            console.note(contradiction);
        }
        Ok(Exit::Done)
    }

    /// The first of the arguments that give the moves.
    pub fn first_word(&self) -> Option<&str> {
        self.game.first_word()
    }
}
