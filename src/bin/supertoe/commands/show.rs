//! `supertoe show`.

use anyhow::anyhow;
use supertoe::Variant;

use crate::options::game::GameArgs;
use crate::options::start::{self, Empty};
use crate::options::zoom::ZoomArgs;
use crate::terminal::console::{self, Console};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::paint::Painted;

#[derive(Debug, clap::Args)]
pub struct Show {
    #[command(flatten)]
    game: GameArgs,

    /// Show the position after this many played moves [default: all]
    #[arg(long, value_name = "N")]
    at: Option<usize>,

    #[command(flatten)]
    zoom: ZoomArgs,

    /// Write the picture as SVG
    #[arg(long)]
    svg: bool,
}

impl Show {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let mut position = start::position(&self.game, Empty::BarePrefix, variant, None, console)?;
        let played = position.record().moves().len();
        match self.at {
            Some(at) if at > played => {
                return Err(anyhow!("--at {at} is outside the game: it takes 0 to {played}").into());
            }
            Some(at) => position.rewind(at),
            None => {}
        }
        let picture = self.zoom.picture(&position)?;
        if self.svg {
            console::print(picture.svg().as_bytes())?;
        } else {
            console.say(Painted(picture))?;
        }
        Ok(Exit::Done)
    }
}
