//! `supertoe show`.

use anyhow::anyhow;
use supertoe::Variant;

use super::console::{self, Console};
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::options::ZoomArgs;
use super::paint::Painted;
use super::start::{self, Empty};
use crate::picture::Picture;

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
        let zoom = self.zoom.of(&position)?;
        let picture = Picture::new(&position, &zoom);
        if self.svg {
            console::print(picture.svg().as_bytes())?;
        } else {
            console.say(Painted(picture))?;
        }
        Ok(Exit::Done)
    }
}
