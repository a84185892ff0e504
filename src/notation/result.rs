//! The result that a record may end in, as in chess's PGN.

use super::cursor::Cursor;
use super::fault::MAX_BYTES;
use crate::rules::{Outcome, Player};

const RESULTS: [(&str, Outcome); 3] = [
    ("1-0", Outcome::Won(Player::X)),
    ("0-1", Outcome::Won(Player::O)),
    ("1/2-1/2", Outcome::Drawn),
];

/// How `outcome` is written.
pub(crate) fn name(outcome: Outcome) -> &'static str {
    RESULTS.iter().find(|&&(_, named)| named == outcome).map_or("", |&(name, _)| name)
}

/// The `text` without any result that it ends in, and that result. A text that is past the limit
/// stays whole, to be refused.
pub(crate) fn split(text: &[u8]) -> (&[u8], Option<Outcome>) {
    let found = Some(text).filter(|text| text.len() <= MAX_BYTES).and_then(find);
    found.map_or((text, None), |(moves, result)| (moves, Some(result)))
}

fn find(text: &[u8]) -> Option<(&[u8], Outcome)> {
    let (text, after) = text.split_at(text.iter().rposition(u8::is_ascii_alphanumeric)? + 1);
    let (moves, outcome) = RESULTS
        .iter()
        .find_map(|&(name, outcome)| Some((text.strip_suffix(name.as_bytes())?, outcome)))?;
    let joins_a_move = |byte: &u8| byte.is_ascii_alphanumeric() || b".-/".contains(byte);
    (!moves.last().is_some_and(joins_a_move) && Cursor::new(after).only_padding_left())
        .then_some((moves, outcome))
}
