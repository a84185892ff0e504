//! Writes a game as SGF.

use super::text::escape;
use crate::records::export::{Export, ExportError, Sink};
use crate::records::label;
use crate::rules::{Outcome, Player};

pub(in crate::records) fn write(game: &Export<'_>, sink: &mut Sink<'_>) -> Result<(), ExportError> {
    let grid = game.flat_grid()?;
    let height =
        if grid.height == grid.width { String::new() } else { format!(":{}", grid.height) };
    let rule = game.record.variant.rule_number().unwrap_or_default();
    write!(sink, "(;FF[4]GM[4]CA[UTF-8]SZ[{}{height}]RU[{rule}]", grid.width)?;
    let ending = game.label.and_then(label::ending);
    let players = ending.map(|ending| ending.rest).or(game.label).and_then(label::players);
    if let Some([black, white]) = players {
        write!(sink, "PB[{}]PW[{}]", escape(black), escape(white))?;
    }
    if let Some(label) = game.label.filter(|_| players.is_none() || ending.is_some()) {
        write!(sink, "GN[{}]", escape(label))?;
    }
    match game.stated.or(game.report.outcome) {
        Some(Outcome::Won(winner)) => {
            let given_up = ending.filter(|ending| ending.loser == Some(winner.other()));
            let manner = match given_up.map(|ending| ending.is_forfeit) {
                _ if game.stated.is_none() => "",
                Some(false) => "R",
                Some(true) => "F",
                None if game.is_forfeit => "F",
                None => "",
            };
            write!(sink, "RE[{}+{manner}]", if winner == Player::X { 'B' } else { 'W' })?;
        }
        Some(Outcome::Drawn) => sink.write_all(b"RE[0]")?,
        None => {}
    }
    for (square, colour) in game.report.played_moves(game.record).zip(b"BW".iter().cycle()) {
        let [x, y] =
            <[i64; 2]>::from(grid.place(square)).map(|place| b'a' + place.unsigned_abs() as u8);
        sink.write_all(&[b';', *colour, b'[', x, y, b']'])?;
    }
    Ok(sink.write_all(b")\n")?)
}
