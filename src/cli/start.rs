//! The position that a command starts from.

use anyhow::{Context, anyhow, bail};
use supertoe::opponent::{Opponent, Refusal, Strong};
use supertoe::{Parser, Position, Record, Variant};

use super::console::Console;
use super::failure::Failure;
use super::game::GameArgs;
use super::notes;

/// The depth of a nested game that no move and no option sets.
const USUAL_DEPTH: usize = 2;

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

/// The empty board that `record` is played on.
pub fn board_of(record: &Record) -> Position {
    Position::new(record.variant(), record.depth()).expect("a record's depth suits its variant")
}

/// Checks that the game is no deeper than `strong` plays, as `best` and `analyze` require.
pub fn check_searchable(position: &Position) -> anyhow::Result<()> {
    if let Err(Refusal::DeeperThan(limit)) = Strong::new(0).accepts(position) {
        bail!("the game has depth {}, and the search takes depth 1 to {limit}", position.depth());
    }
    Ok(())
}

/// The position at the end of `game`. Its rejected moves are noted on stderr.
pub fn position(
    game: &GameArgs,
    empty: Empty,
    variant: Variant,
    depth: Option<usize>,
    console: Console,
) -> Result<Position, Failure> {
    if empty == Empty::NoGame && !game.is_given() {
        return Ok(empty_board(variant, depth)?);
    }
    let parser = Parser::new(variant);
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
    notes::on_moves(console, &supertoe::judge(&record), &source);
    let mut position = board_of(&record);
    for &square in record.moves() {
        // A rejected move changes nothing, and has just been noted.
        let _ = position.play(square);
    }
    Ok(position)
}
