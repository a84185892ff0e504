//! `supertoe show`.

use anyhow::{Context, anyhow};
use serde_json::Value;
use supertoe::report::result_name;
use supertoe::{Notation, Position, Variant};

use crate::options::set_up::SetUpArgs;
use crate::options::start::Empty;
use crate::options::zoom::ZoomArgs;
use crate::options::{TextOrJson, reading};
use crate::terminal::caption;
use crate::terminal::console::{self, Console};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::paint::Painted;

#[derive(Debug, clap::Args)]
pub struct Show {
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

impl Show {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let is_json = self.format == TextOrJson::Json;
        if is_json && (self.svg || self.zoom.board.is_some()) {
            return Err(anyhow!("--svg and --board are for pictures, not for --format json").into());
        }
        let empty = if is_json { Empty::NoGame } else { Empty::BarePrefix };
        let mut position = self.start.position(empty, variant, console)?;
        let played = position.record().moves().len();
        match self.at {
            Some(at) if at > played => {
                return Err(anyhow!("--at {at} is outside the game: it takes 0 to {played}").into());
            }
            Some(at) => position.rewind(at),
            None => {}
        }
        if is_json {
            console.say(json(&position, self.start.game.reading.notation)?)?;
            return Ok(Exit::Done);
        }
        let picture = self.zoom.picture(&position)?;
        if self.svg {
            let picture = if self.numbers { picture.numbered() } else { picture };
            console::print(picture.svg().as_bytes())?;
        } else {
            console.say(Painted(picture))?;
        }
        Ok(Exit::Done)
    }
}

fn json(position: &Position, notation: Notation) -> anyhow::Result<String> {
    let (variant, depth) = (position.variant(), position.depth());
    let rows = position.fen();
    let rows =
        rows.with_context(|| format!("the game has depth {depth}, and JSON takes 1 to 3"))?;
    reading::check(notation, position)?;
    let legal = position.legal_moves().filter(|_| position.outcome().is_none());
    Ok(format!(
        r#"{{"variant":"{variant}","depth":{depth},"position":"{rows}","turn":"{}","result":"{}","sent_to":{},"legal":{}}}"#,
        position.turn().name(),
        result_name(position.outcome()),
        Value::from(position.sent_to().map(|board| board.to_string())),
        legal.map(|square| caption::written(notation, position, square)).collect::<Value>(),
    ))
}
