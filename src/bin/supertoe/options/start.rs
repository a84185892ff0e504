//! The position that a command starts from.

use anyhow::{Context, anyhow};
use supertoe::{Position, Variant};

use super::game::GameArgs;
use super::notes;
use crate::terminal::console::Console;
use crate::terminal::failure::Failure;

/// The depth of a nested game that no move and no option sets.
pub const USUAL_DEPTH: usize = 2;

/// What a command takes for the empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Empty {
    Nothing,
    BarePrefix,
    /// A bare prefix, or no GAME at all.
    NoGame,
}

/// The empty board of `variant`, at the depth of `--depth` if that was given.
pub fn empty_board(variant: Variant, depth: Option<usize>) -> anyhow::Result<Position> {
    let depth = depth.unwrap_or(if variant.size().is_some() { 1 } else { USUAL_DEPTH });
    Position::new(variant, depth).with_context(|| format!("--depth {depth} is out of range"))
}

/// The position at the end of `game`. Its rejected moves are noted on stderr.
pub fn position(
    game: &GameArgs,
    empty: Empty,
    variant: Variant,
    console: Console,
) -> Result<Position, Failure> {
    let depth = game.reading.depth;
    if empty == Empty::NoGame && !game.is_given() {
        return Ok(empty_board(variant, depth)?);
    }
    let parser = game.reading.parser(variant)?;
    let (record, source) =
        game.load(if empty == Empty::Nothing { parser } else { parser.allow_bare_prefix() })?;
    if record.moves().is_empty() {
        return Ok(empty_board(record.variant(), depth)?);
    }
    if let Some(depth) = depth.filter(|&depth| depth != record.depth()) {
        return Err(anyhow!(
            "--depth is {depth}, but the game's moves have depth {}",
            record.depth()
        )
        .into());
    }
    notes::on_source(console, &source);
    notes::on_moves(console, &supertoe::judge(&record), &source);
    Ok(Position::from(&record))
}
