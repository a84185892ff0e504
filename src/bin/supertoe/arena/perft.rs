//! `supertoe perft`.

use anyhow::Context;
use supertoe::{Position, Variant, perft};

use crate::cli::options::{Empty, SetUpArgs, start};
use crate::system::terminal::{Console, Exit, Failure};

#[derive(Debug, clap::Args)]
#[command(mut_arg("moves", start::optional))]
pub struct PerftArgs {
    #[command(flatten)]
    start: SetUpArgs,

    /// How many moves each sequence has
    #[arg(long, value_name = "N")]
    plies: u32,

    /// First print the count after each first move
    #[arg(long)]
    divide: bool,
}

impl PerftArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (position, _) = self.start.position(Empty::NoGameOrInput, variant, console)?;
        let has_first_moves = self.plies > 0 && count(&position, 1)? > 0;
        if !(self.divide && has_first_moves) {
            console.out(count(&position, self.plies)?)?;
            return Ok(Exit::Done);
        }
        let notation = self.start.game.reading.notation();
        notation.check(&position.record().grid()).map_err(anyhow::Error::new)?;
        let mut total = 0;
        for square in position.legal_moves() {
            let mut next = position.clone();
            next.play(square).context("the move was legal")?;
            let count = count(&next, self.plies - 1)?;
            console.out(format_args!("{}: {count}", notation.name(next.variant(), square)))?;
            total += count;
        }
        console.out(total)?;
        Ok(Exit::Done)
    }
}

fn count(position: &Position, plies: u32) -> anyhow::Result<u64> {
    let depth = position.depth();
    perft(position, plies)
        .with_context(|| format!("the game has depth {depth}, and perft takes 1 to 3"))
}
