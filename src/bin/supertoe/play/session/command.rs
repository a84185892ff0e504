//! `supertoe play`.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueHint;
use supertoe::{Player, Variant};

use super::rounds::Session;
use super::save::Saver;
use super::screen::Screen;
use super::setup::{OpponentSpec, Options};
use crate::cli::options::{self, Empty, GameArgs, SeedArgs, Suggesting, start};
use crate::system::process::Launcher;
use crate::system::signals::{self, Interrupt};
use crate::system::terminal::{Console, Exit, Failure, streams};

#[derive(Debug, clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Who to play against, or PROTOCOL:COMMAND for a program [default: asked for, or strong]
    #[arg(long, value_name = "O", value_parser = Suggesting::new(OpponentSpec::parse, OpponentSpec::names()))]
    opponent: Option<OpponentSpec>,

    /// How many games to play [default: asked for, or 1]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,

    /// Play O, and let the computer start
    #[arg(long)]
    second: bool,

    /// How long `strong` or a program thinks, such as 100ms or 2s
    #[arg(long, value_name = "T", default_value = "1s", value_parser = options::duration)]
    time: Duration,

    #[command(flatten)]
    seed: SeedArgs,

    /// Append each round to this file, as one line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
}

impl PlayArgs {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let names_board =
            self.game.is_given() || variant.is_some() || self.game.reading.depth.is_some();
        let variant = variant.unwrap_or_default();
        let start = || start::position(&self.game, Empty::NoGame, variant, console);
        let start = names_board.then(start).transpose()?;
        let mut session = Session {
            side: if self.second { Player::X } else { Player::O },
            seed: self.seed.seed(),
            time: self.time,
            notation: self.game.reading.notation,
            saver: self.save.as_deref().map(Saver::open).transpose()?,
            is_compact: io::stdout().is_terminal(),
        };
        let restore_terminal = streams::save_terminal();
        let interrupt = Interrupt::catch(signals::ENDINGS, move || {
            restore_terminal();
            process::exit(Exit::Interrupted as i32);
        })?;
        let launcher = Arc::new(Launcher::new(interrupt.clone()));
        let screen = &mut Screen::new(console, interrupt)?;
        let options = Options { opponent: self.opponent.clone(), start, rounds: self.rounds };
        session.play(options.settle(screen)?, &launcher, screen).map(|()| Exit::Done)
    }
}
