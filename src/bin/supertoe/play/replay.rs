//! `supertoe replay`.

use supertoe::{Position, Variant};

use super::page::Page;
use super::{analysis, frames};
use crate::cli::options::{GameArgs, LimitArgs, ZoomArgs, notes, start};
use crate::system::terminal::{Console, Exit, Failure, Progress, Unit, console};

#[derive(Debug, clap::Args)]
#[command(mut_arg("time", |time| time.requires("analyze")))]
#[command(mut_arg("nodes", |nodes| nodes.requires("analyze")))]
pub struct ReplayArgs {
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

    #[command(flatten)]
    limits: LimitArgs<{ analysis::DEFAULT_MS }>,
}

impl ReplayArgs {
    pub fn run(&self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let (record, source) = self.game.load(self.game.reading.parser(variant)?)?;
        notes::on_source(console, &source);
        let played = supertoe::judge(&record).played;
        let moves = frames::range(self.from, self.to.unwrap_or(played), played)?;
        let board = self.zoom.board;
        frames::zoomed(&start::empty_board(record.variant(), Some(record.depth()))?, board)?;
        if !self.html {
            frames::show(&record, &moves, board, |text| console.out(text))?;
            return Ok(Exit::Done);
        }
        let page = Page::new(&record, &moves, board)?;
        let progress = Progress::new(Unit::Positions, None);
        let analyze = || {
            analysis::run(
                &Position::from(&record),
                &self.limits.limits(),
                analysis::DEFAULT_SEED,
                &progress,
            )
        };
        let analysis = self.analyze.then(analyze).transpose()?;
        console::print(page.html(source.origin().label, analysis.as_ref()).as_bytes())?;
        Ok(Exit::Done)
    }
}
