//! `supertoe play`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use supertoe::{Player, Variant};

use crate::options::game::GameArgs;
use crate::options::start::{self, Empty};
use crate::options::{self, Suggesting, opponent};
use crate::play::{Options, Rival, Session};
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};

#[derive(Debug, clap::Args)]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,

    /// Who to play against, or PROTOCOL:COMMAND for another program [default: strong]
    #[arg(long, value_name = "O", value_parser = Suggesting::new(Rival::parse, Rival::names()))]
    opponent: Option<Rival>,

    /// How many games to play [default: 1]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,

    /// Play O, and let the computer start
    #[arg(long)]
    second: bool,

    /// How long the computer thinks, such as 100ms or 2s [default: 1s]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Append each round to this file, as one line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
}

impl Play {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let names_board =
            self.game.is_given() || variant.is_some() || self.game.reading.depth.is_some();
        let variant = variant.unwrap_or_default();
        let start = || start::position(&self.game, Empty::NoGame, variant, console);
        let start = names_board.then(start).transpose()?;
        let session = Session {
            side: if self.second { Player::X } else { Player::O },
            seed: self.seed.unwrap_or_else(options::draw_seed),
            limits: opponent::limits(self.time, None),
            notation: self.game.reading.notation,
            save: self.save.as_deref(),
            console,
        };
        session.run(Options { rival: self.opponent.clone(), start, rounds: self.rounds })?;
        Ok(Exit::Done)
    }
}
