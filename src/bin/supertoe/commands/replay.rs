//! `supertoe replay`.

use supertoe::Variant;

use crate::options::game::GameArgs;
use crate::options::zoom::ZoomArgs;
use crate::options::{notes, start};
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::frames;

#[derive(Debug, clap::Args)]
pub struct Replay {
    #[command(flatten)]
    game: GameArgs,

    /// The first move to show, counting played moves from 1
    #[arg(long, value_name = "A", default_value_t = 1)]
    from: usize,

    /// The last move to show [default: the game's last]
    #[arg(long, value_name = "B")]
    to: Option<usize>,

    #[command(flatten)]
    zoom: ZoomArgs,
}

impl Replay {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, source) = self.game.load(self.game.reading.parser(variant)?)?;
        notes::on_source(console, &source);
        let played = supertoe::judge(&record).played;
        let moves = frames::range(self.from, self.to.unwrap_or(played), played)?;
        self.zoom.picture(&start::empty_board(record.variant(), Some(record.depth()))?)?;
        frames::show(console, &record, &moves, self.zoom.board).map(|()| Exit::Done)
    }
}
