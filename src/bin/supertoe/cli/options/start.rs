//! The position that a command starts from: the empty board, the end of a game, or `--position`.

use anyhow::{Context, anyhow};
use supertoe::{Position, Variant, escape};

use super::game::GameArgs;
use super::notes;
use crate::system::terminal::{Console, Failure};

/// How a command lets the user ask for the empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Empty {
    Never,
    /// A prefix with no moves, such as `3x3:`.
    BarePrefix,
    /// A bare prefix, or no GAME at all.
    NoGame,
}

/// Adds to the help of `moves` that they may be left out.
pub fn optional(moves: clap::Arg) -> clap::Arg {
    let help = moves.get_help().map(|help| format!("{help} [default: the empty board]"));
    moves.help(help.unwrap_or_default())
}

/// The empty board of `variant`, at the depth of `--depth` if that was given.
pub fn empty_board(variant: Variant, depth: Option<usize>) -> anyhow::Result<Position> {
    let Some(depth) = depth else { return Ok(variant.into()) };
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
        game.load(if empty == Empty::Never { parser } else { parser.allow_bare_prefix() })?;
    if record.moves().is_empty() {
        return Ok(empty_board(record.variant(), depth)?);
    }
    if let Some(depth) = depth.filter(|&depth| depth != record.depth()) {
        let moves = record.depth();
        return Err(anyhow!("--depth is {depth}, but the game's moves have depth {moves}").into());
    }
    notes::on_source(console, &source);
    notes::on_moves(console, &supertoe::judge(&record), &source);
    Ok(Position::from(&record))
}

#[derive(Debug, clap::Args)]
pub struct SetUpArgs {
    #[command(flatten)]
    pub game: GameArgs,

    /// Start from these rows, side to move and last move, such as "9/9/9/5x3/9/9/9/9/9 o f6"
    #[arg(long, value_name = "P")]
    position: Option<String>,
}

impl SetUpArgs {
    /// The position at the end of the game. Its rejected moves are noted on stderr.
    pub fn position(
        &self,
        empty: Empty,
        variant: Variant,
        console: Console,
    ) -> Result<Position, Failure> {
        let Some(text) = &self.position else {
            return position(&self.game, empty, variant, console);
        };
        if !self.game.is_given() {
            return self.set_up(variant, text);
        }
        // The moves are read at the position's depth, and the position by the variant of the moves'
        // prefix.
        let mut reading = self.game.reading.clone();
        reading.depth = Position::from_fen(variant, text).ok().map(|position| position.depth());
        let (record, source) = self.game.load(reading.parser(variant)?.allow_bare_prefix())?;
        let mut position = self.set_up(record.variant(), text)?;
        if !record.moves().is_empty() && record.depth() != position.depth() {
            let (rows, moves) = (position.depth(), record.depth());
            let error = anyhow!("--position has depth {rows}, but the moves have depth {moves}");
            return Err(Failure::Unanswerable(error));
        }
        notes::on_source(console, &source);
        notes::play_on(console, &mut position, record.moves());
        Ok(position)
    }

    fn set_up(&self, variant: Variant, text: &str) -> Result<Position, Failure> {
        let position = Position::from_fen(variant, text).map_err(|error| {
            Failure::Unanswerable(anyhow!("--position: {}", escape::controls(&error.to_string())))
        })?;
        match self.game.reading.depth.filter(|&depth| depth != position.depth()) {
            Some(depth) => {
                let rows = position.depth();
                Err(anyhow!("--depth is {depth}, but --position has depth {rows}").into())
            }
            None => Ok(position),
        }
    }
}
