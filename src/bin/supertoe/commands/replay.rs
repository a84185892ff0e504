//! `supertoe replay`.

use std::time::Duration;

use supertoe::opponent::Builtin;
use supertoe::{Position, Variant};

use crate::options::game::GameArgs;
use crate::options::zoom::ZoomArgs;
use crate::options::{self, notes, opponent, start};
use crate::page::Page;
use crate::terminal::console::{self, Console};
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::{analysis, frames};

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

    /// Write one web page that steps through the game, and needs no network
    #[arg(long)]
    html: bool,

    /// Add a chart of the chances to the page, with blunders and the turning point
    #[arg(long, requires = "html")]
    analyze: bool,

    /// How long to analyse each move [default: 100ms, unless --nodes is given]
    #[arg(long, value_name = "T", value_parser = options::duration, requires = "analyze")]
    time: Option<Duration>,

    /// How many positions to search for each move; without --time, the page is repeatable
    #[arg(long, value_name = "N", requires = "analyze")]
    nodes: Option<u64>,
}

impl Replay {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, source) = self.game.load(self.game.reading.parser(variant)?)?;
        notes::on_source(console, &source);
        let played = supertoe::judge(&record).played;
        let moves = frames::range(self.from, self.to.unwrap_or(played), played)?;
        self.zoom.picture(&start::empty_board(record.variant(), Some(record.depth()))?)?;
        if !self.html {
            return frames::show(console, &record, &moves, self.zoom.board).map(|()| Exit::Done);
        }
        let page = Page::new(&record, &moves, &self.zoom)?;
        let analyze = || {
            let game = Position::from(&record);
            opponent::check_depth(Builtin::default(), &game)?;
            analysis::run(&game, opponent::limits(self.time, self.nodes))
        };
        let analysis = self.analyze.then(analyze).transpose()?;
        console::print(page.html(source.origin().label, analysis.as_ref()).as_bytes())?;
        Ok(Exit::Done)
    }
}
