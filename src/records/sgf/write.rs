//! Writes a game as SGF.

use super::info::APPLICATION;
use super::text::write_property;
use crate::game::{Ending, Game, Statement, label};
use crate::notation::Notation;
use crate::records::export::{self, ExportError, Sink};
use crate::records::{Loss, Losses, gomoku, loss};
use crate::rules::Player;

pub(in crate::records) fn write(
    game: &Game<'_>,
    _: Notation,
    sink: &mut Sink<'_>,
) -> Result<Losses, ExportError> {
    let (grid, names, label) = (export::flat_grid(game)?, game.tags.names(), game.tags.label());
    let height =
        if grid.height == grid.width { String::new() } else { format!(":{}", grid.height) };
    let rule = game.record.variant.rule_number().unwrap_or_default();
    write!(sink, "(;FF[4]GM[4]CA[UTF-8]SZ[{}{height}]RU[{rule}]", grid.width)?;
    let title = label.filter(|&label| names.as_ref().is_none_or(|it| label != label::of_names(it)));
    if let Some([black, white]) = &names {
        if title.is_some() {
            write!(sink, "AP[{APPLICATION}:{}]", env!("CARGO_PKG_VERSION"))?;
        }
        write_property("PB", black, sink)?;
        write_property("PW", white, sink)?;
    }
    if let Some(title) = title {
        write_property("GN", title, sink)?;
    }
    let on_board = game.report.outcome.map(Statement::of);
    if let Some(statement) = game.tags.statement.or(on_board) {
        write!(sink, "RE[{}]", result(statement))?;
    }
    for (square, colour) in export::coloured_moves(game).zip(b"BW".iter().cycle()) {
        let [x, y] =
            <[i64; 2]>::from(grid.place(square)).map(|place| b'a' + place.unsigned_abs() as u8);
        sink.write_all(&[b';', *colour, b'[', x, y, b']'])?;
    }
    sink.write_all(b")\n")?;
    let gains_names = || label.and_then(label::names).is_some();
    Ok(loss::those(gomoku::losses(game).into_iter().chain([
        (Loss::Players, names.map_or_else(gains_names, |names| export::are_respelled(&names))),
        (Loss::Label, export::are_respelled(label.as_slice())),
    ])))
}

/// The value of `RE`.
fn result(statement: Statement) -> String {
    let Some(loser) = statement.loser() else { return "0".into() };
    let cause = match statement.ending {
        _ if statement.is_timeout => "T",
        Ending::Forfeit => "F",
        Ending::Resignation => "R",
        _ => "",
    };
    format!("{}+{cause}", if loser == Player::O { 'B' } else { 'W' })
}
