//! `supertoe show`.

use anyhow::{Context, anyhow};
use supertoe::{Variant, json};

use super::frames;
use crate::cli::options::{Empty, SetUpArgs, TextOrJson, ZoomArgs};
use crate::system::terminal::{Console, Exit, Failure, Painted, console};

#[derive(Debug, clap::Args)]
pub struct ShowArgs {
    #[command(flatten)]
    start: SetUpArgs,

    /// Show the position after this many played moves [default: all]
    #[arg(long, value_name = "N")]
    at: Option<usize>,

    #[command(flatten)]
    zoom: ZoomArgs,

    /// Write the picture as SVG
    #[arg(long)]
    svg: bool,

    /// In the SVG, number the moves, as gomoku diagrams do
    #[arg(long, requires = "svg")]
    numbers: bool,

    /// Text is a picture; JSON gives the position and its legal moves
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl ShowArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let is_json = self.format == TextOrJson::Json;
        if is_json && (self.svg || self.zoom.board.is_some()) {
            return Err(anyhow!("--svg and --board are for pictures, not for --format json").into());
        }
        let empty = if is_json { Empty::NoGameOrInput } else { Empty::BarePrefix };
        let (mut position, _) = self.start.position(empty, variant, console)?;
        if let Some(at) = self.at.filter(|&at| at != position.record().moves().len()) {
            frames::rewind(&mut position, at)?;
        }
        if is_json {
            let (notation, depth) = (self.start.game.reading.notation(), position.depth());
            let object = json::position(&position, notation)
                .with_context(|| format!("the game has depth {depth}, and JSON takes 1 to 3"))?;
            notation.check(&position.record().grid()).map_err(anyhow::Error::new)?;
            console::print_json([object])?;
            return Ok(Exit::Done);
        }
        let picture = frames::zoomed(&position, self.zoom.board)?;
        if self.svg {
            let picture = if self.numbers { picture.numbered() } else { picture };
            console::print(picture.svg().as_bytes())?;
        } else {
            console.out(Painted(picture))?;
        }
        Ok(Exit::Done)
    }
}
