//! `supertoe perft`.

use anyhow::Context;
use supertoe::{Position, Variant, perft};

use crate::options::reading;
use crate::options::set_up::SetUpArgs;
use crate::options::start::Empty;
use crate::terminal::caption;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};

#[derive(Debug, clap::Args)]
pub struct Perft {
    #[command(flatten)]
    start: SetUpArgs,

    /// How many moves each sequence has
    #[arg(long, value_name = "N")]
    plies: u32,

    /// First print the count after each first move
    #[arg(long)]
    divide: bool,
}

impl Perft {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let position = self.start.position(Empty::NoGame, variant, console)?;
        let has_first_moves = self.plies > 0 && count(&position, 1)? > 0;
        if !(self.divide && has_first_moves) {
            console.say(count(&position, self.plies)?)?;
            return Ok(Exit::Done);
        }
        let notation = self.start.game.reading.notation;
        reading::check(notation, &position)?;
        let mut total = 0;
        for square in position.legal_moves() {
            let mut next = position.clone();
            next.play(square).context("the move was legal")?;
            let count = count(&next, self.plies - 1)?;
            console.say(format_args!("{}: {count}", caption::written(notation, &next, square)))?;
            total += count;
        }
        console.say(total)?;
        Ok(Exit::Done)
    }
}

fn count(position: &Position, plies: u32) -> anyhow::Result<u64> {
    let depth = position.depth();
    perft(position, plies)
        .with_context(|| format!("the game has depth {depth}, and perft takes 1 to 3"))
}
