//! The position that a command starts from: the empty board, the end of a game, or `--position`.

use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use supertoe::{Game, Parser, Position, Tags, Variant, escape, message};

use super::game::GameArgs;
use super::notes;
use crate::system::terminal::{Console, Failure, streams};

/// The depth up to which whole games are made. One level more, and a game could pass the limit on a
/// record's size.
const MAX_DEPTH_OF_WHOLE_GAMES: usize = 6;

/// How long a pipe is given to show that it has input.
const PATIENCE: Duration = Duration::from_millis(100);

/// When a command takes the empty board. A prefix with no moves, such as `3x3:`, always asks for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Empty {
    /// Only for a prefix with no moves.
    BarePrefix,
    /// Also without a GAME, unless stdin is a pipe or a file, which is then probably meant as one.
    NoGameOrPipe,
    /// Also without a GAME, unless stdin has input.
    NoGameOrInput,
    /// Also without a GAME. Stdin has another use.
    NoGame,
}

impl Empty {
    /// Fails if stdin seems to hold a game, since the user then did not mean the empty board.
    fn check_stdin(self, variant: Variant) -> anyhow::Result<()> {
        let may_have_game = match self {
            Self::NoGameOrPipe => streams::stdin_is_redirected(),
            Self::NoGameOrInput => streams::stdin_has_input(PATIENCE),
            Self::BarePrefix | Self::NoGame => false,
        };
        ensure!(
            !may_have_game,
            "no game was given, and stdin is not read unasked: give `-` to read the game from it, or \
             a bare prefix such as `{variant}:` for the empty board"
        );
        Ok(())
    }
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

/// Checks the `--depth` of a command that plays games to their end.
pub fn check_depth_of_whole_games(depth: Option<usize>) -> anyhow::Result<()> {
    ensure!(
        depth.is_none_or(|depth| (1..=MAX_DEPTH_OF_WHOLE_GAMES).contains(&depth)),
        "--depth is out of range: games are generated at depth 1 to {MAX_DEPTH_OF_WHOLE_GAMES}"
    );
    Ok(())
}

/// The position at the end of the game, with its tags. Its rejected moves are noted on stderr.
pub fn position(
    arguments: &GameArgs,
    empty: Empty,
    variant: Variant,
    console: Console,
) -> Result<(Position, Tags<'static>), Failure> {
    let depth = arguments.reading.depth;
    if empty != Empty::BarePrefix && !arguments.is_given() {
        empty.check_stdin(variant)?;
        return Ok((empty_board(variant, depth)?, Tags::default()));
    }
    let game = game(arguments, &arguments.reading.parser(variant)?.allow_bare_prefix(), console)?;
    let record = game.record();
    let position = if record.moves().is_empty() {
        empty_board(record.variant(), depth)?
    } else {
        record.into()
    };
    Ok((position, game.tags().clone()))
}

/// The game, if it has the depth of `--depth`. Its rejected moves are noted on stderr.
pub fn game(
    arguments: &GameArgs,
    parser: &Parser,
    console: Console,
) -> Result<Game<'static>, Failure> {
    let (game, source) = arguments.load(parser)?;
    let (moves, has_moves) = (game.record().depth(), !game.record().moves().is_empty());
    if let Some(depth) = arguments.reading.depth.filter(|&depth| has_moves && depth != moves) {
        return Err(anyhow!("--depth is {depth}, but the game's moves have depth {moves}").into());
    }
    notes::on_source(console, &source);
    notes::on_moves(console, game.report(), &source);
    Ok(game)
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
            return Ok(position(&self.game, empty, variant, console)?.0);
        };
        if !self.game.is_given() {
            return self.set_up(variant, text);
        }
        // The moves are read at the position's depth, and the position by the variant of the moves'
        // prefix.
        let mut reading = self.game.reading.clone();
        reading.depth = Position::from_fen(variant, text).ok().map(|position| position.depth());
        let (game, source) = self.game.load(&reading.parser(variant)?.allow_bare_prefix())?;
        let record = game.record();
        let mut position = self.set_up(record.variant(), text)?;
        if !record.moves().is_empty() && record.depth() != position.depth() {
            let (rows, moves) = (position.depth(), record.depth());
            let error = anyhow!("--position has depth {rows}, but the moves have depth {moves}");
            return Err(Failure::Unanswerable(error));
        }
        notes::on_source(console, &source);
        let rejected = position.submit_all(record.moves());
        message::on_rejections(&rejected).for_each(|note| console.note(note));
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
