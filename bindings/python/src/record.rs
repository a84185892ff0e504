//! The argument that names a game: a record's text, a `Game` or a `Position`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use supertoe::env::Env;
use supertoe::records::Entry;
use supertoe::{
    Game, ParseError, ParseErrorKind, Parser, Position, Tags, Variant, VariantError, escape,
    message,
};

use crate::arguments::Reading;
use crate::errors::{ARGUMENT, WORDING, invalid, malformed, malformed_argument, warn};
use crate::game::PyGame;
use crate::position::PyPosition;

/// The game that a `record` holds.
pub fn game(record: &Bound<'_, PyAny>, reading: Reading) -> PyResult<Game<'static>> {
    read(record, reading.parser()?, |error| reading.wording.advice(error))
}

fn read(
    record: &Bound<'_, PyAny>,
    parser: Parser,
    advise: impl FnOnce(&ParseError) -> Option<String>,
) -> PyResult<Game<'static>> {
    let py = record.py();
    if let Ok(text) = record.cast::<PyString>() {
        let reading = Entry::of_text(text.to_str()?.as_bytes()).parse(parser);
        let game = reading.game.map_err(|error| malformed_argument(py, &error, advise(&error)))?;
        reading.warning.map_or(Ok(()), |warning| warn(py, &WORDING.warning(ARGUMENT, warning)))?;
        Ok(game)
    } else if let Ok(game) = record.cast::<PyGame>() {
        Ok(game.get().judged())
    } else if let Ok(position) = record.cast::<PyPosition>() {
        let position = position.try_borrow()?;
        if position.set_up.is_some() {
            return Err(invalid(
                "the position was set up, so it has no moves from the empty board",
            ));
        }
        Ok(Game::of_position(position.env.position(), Tags::default()))
    } else {
        let kind = record.get_type().name()?;
        Err(PyTypeError::new_err(format!("a record is a str, a Game or a Position, not {kind}")))
    }
}

/// The position at the end of a `record`, which may be only a variant's name. Its moves are played
/// from the position that is `set_up`, or else from the empty board.
pub fn position(
    record: &Bound<'_, PyAny>,
    reading: Reading,
    set_up: Option<&str>,
) -> PyResult<Env> {
    let py = record.py();
    // A game that was forfeited before its first move has a depth that no move shows.
    let of_game = record.cast::<PyGame>().ok().map(|game| game.get().depth());
    let reading = Reading { depth: reading.depth.or(of_game), ..reading };
    let name = record.extract::<&str>().ok().map(str::trim);
    let position = match name.map(str::parse::<Variant>) {
        Some(Ok(variant)) => start(py, variant, reading, set_up)?,
        not_a_variant => {
            let advise = |error: &ParseError| {
                let is_word = name.is_some_and(|name| !name.contains([':', ',', ' ']));
                match not_a_variant.and_then(Result::err).filter(|_| is_word) {
                    Some(VariantError::Unknown) if error.kind() != ParseErrorKind::Syntax => {
                        reading.wording.advice(error)
                    }
                    Some(cause) => Some(cause.to_string()),
                    None => reading.wording.advice(error),
                }
            };
            // Where the moves don't show their depth, it is that of the rows.
            let rows = set_up.and_then(|rows| Position::from_fen(Variant::FREE, rows).ok());
            let depth = reading.depth.or(rows.map(|rows| rows.depth()));
            let parser = Reading { depth, ..reading }.parser()?.allow_bare_prefix();
            play_on(py, &read(record, parser, advise)?, reading, set_up)?
        }
    };
    Env::new(position).map_err(invalid)
}

/// The position after the moves of a `game`. It warns of those that are rejected.
fn play_on(
    py: Python<'_>,
    game: &Game<'_>,
    reading: Reading,
    set_up: Option<&str>,
) -> PyResult<Position> {
    let record = game.record();
    let shown = Some(record.depth()).filter(|_| !record.moves().is_empty());
    let depth = reading.depth.or(shown.filter(|_| set_up.is_none()));
    let mut position = start(py, record.variant(), Reading { depth, ..reading }, set_up)?;
    if let Some(shown) = shown.filter(|&shown| shown != position.depth()) {
        let depth = position.depth();
        return Err(invalid(format!(
            "the board has depth {depth}, but the moves have depth {shown}"
        )));
    }
    let rejected = position.submit_all(record.moves());
    if set_up.is_some() {
        message::on_rejections(&rejected).try_for_each(|note| warn(py, &note))?;
    } else {
        message::on_moves(game.report()).try_for_each(|note| warn(py, &note))?;
    }
    Ok(position)
}

fn start(
    py: Python<'_>,
    variant: Variant,
    reading: Reading,
    set_up: Option<&str>,
) -> PyResult<Position> {
    let Some(rows) = set_up else { return reading.empty_board(variant) };
    let position = Position::from_fen(variant, rows)
        .map_err(|error| malformed(py, &escape::controls(&error.to_string()), None))?;
    match reading.depth.filter(|&depth| depth != position.depth()) {
        Some(depth) => Err(invalid(format!(
            "depth is {depth}, but the position has depth {}",
            position.depth()
        ))),
        None => Ok(position),
    }
}
