//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use supertoe::{Position, Record, Square};

use crate::picture::Zoom;

/// A seed for a run that was given none.
pub fn draw_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Parses the value of `--time`.
pub fn duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| "expected a duration such as 100ms or 2s".into())
}

#[derive(Debug, clap::Args)]
pub struct ZoomArgs {
    /// Show only this board of a nested game, such as NW or NW.CC
    #[arg(long, value_name = "PATH", value_parser = path)]
    board: Option<Square>,
}

impl ZoomArgs {
    pub fn of(&self, position: &Position) -> anyhow::Result<Zoom> {
        Ok(Zoom::new(position, self.board)?)
    }
}

fn path(text: &str) -> Result<Square, &'static str> {
    match text.parse::<Record>().as_ref().map(Record::moves) {
        Ok(&[board]) if board.coordinates().is_none() => Ok(board),
        _ => Err("expected the path of a board, such as NW or NW.CC"),
    }
}

/// The formats of commands that have no TSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}
