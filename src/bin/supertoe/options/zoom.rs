//! `--board`.

use anyhow::anyhow;
use supertoe::picture::{Picture, ZoomError};
use supertoe::{Position, Record, Square};

#[derive(Debug, clap::Args)]
pub struct ZoomArgs {
    /// Show only this board of a nested game, such as NW or NW.CC
    #[arg(long, value_name = "PATH", value_parser = path)]
    pub board: Option<Square>,
}

impl ZoomArgs {
    pub fn picture<'a>(&self, position: &'a Position) -> anyhow::Result<Picture<'a>> {
        let depth = position.depth();
        Picture::zoomed(position, self.board).map_err(|error| {
            match (error, Picture::new(position).board()) {
                (ZoomError::TooDeep, Some(example)) => anyhow!(
                    "{error} and this game has {depth}: zoom in with, say, `--board {example}`"
                ),
                _ if depth == 1 => anyhow!("this game has no inner boards for --board to name"),
                _ => anyhow!("in a game of depth {depth}, --board takes fewer than {depth} steps"),
            }
        })
    }
}

/// Parses a board's path as leniently as a move.
fn path(text: &str) -> Result<Square, &'static str> {
    match text.parse::<Record>().as_ref().map(Record::moves) {
        Ok(&[board]) if board.coordinates().is_none() => Ok(board),
        _ => Err("expected the path of a board, such as NW or NW.CC"),
    }
}
