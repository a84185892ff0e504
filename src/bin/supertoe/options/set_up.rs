//! `--position`, and the moves that follow from it.

use anyhow::anyhow;
use supertoe::{Position, Variant, escape};

use super::game::GameArgs;
use super::notes;
use super::start::{self, Empty};
use crate::terminal::console::Console;
use crate::terminal::failure::Failure;

#[derive(Debug, clap::Args)]
pub struct SetUpArgs {
    #[command(flatten)]
    pub game: GameArgs,

    /// Start from these rows, side to move and last move, such as "9/9/9/5x3/9/9/9/9/9 o f6"
    #[arg(long, value_name = "P")]
    position: Option<String>,
}

impl SetUpArgs {
    /// The position at the end of the game. Its rejected moves are noted on stderr.
    pub fn position(
        &self,
        empty: Empty,
        variant: Variant,
        console: Console,
    ) -> Result<Position, Failure> {
        let Some(text) = &self.position else {
            return start::position(&self.game, empty, variant, console);
        };
        if !self.game.is_given() {
            return self.set_up(variant, text);
        }
        // The rows give the moves their depth, and the moves' prefix gives the rows their variant.
        let mut reading = self.game.reading.clone();
        reading.depth = Position::from_fen(variant, text).ok().map(|position| position.depth());
        let (record, source) = self.game.load(reading.parser(variant)?.allow_bare_prefix())?;
        let mut position = self.set_up(record.variant(), text)?;
        if !record.moves().is_empty() && record.depth() != position.depth() {
            let (rows, moves) = (position.depth(), record.depth());
            let error = anyhow!("--position has depth {rows}, but the moves have depth {moves}");
            return Err(Failure::Unanswerable(error));
        }
        notes::on_source(console, &source);
        notes::play_on(console, &mut position, record.moves());
        Ok(position)
    }

    fn set_up(&self, variant: Variant, text: &str) -> Result<Position, Failure> {
        let position = Position::from_fen(variant, text).map_err(|error| {
            Failure::Unanswerable(anyhow!("--position: {}", escape::controls(&error.to_string())))
        })?;
        match self.game.reading.depth.filter(|&depth| depth != position.depth()) {
            Some(depth) => {
                let rows = position.depth();
                Err(anyhow!("--depth is {depth}, but --position has depth {rows}").into())
            }
            None => Ok(position),
        }
    }
}
