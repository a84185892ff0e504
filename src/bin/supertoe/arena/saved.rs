//! A game as `match` saves it, and as `standings` reads it back.

use supertoe::records::Label;
use supertoe::{Outcome, Player, Record};

use super::protocol::Cause;
use crate::system::text::with_plain_spaces;

/// The label of a game between X and O, which one of them may have forfeited.
pub fn label(names @ [x, o]: [&str; 2], forfeit: Option<(Player, Cause)>) -> String {
    let ending = |(side, cause): (Player, Cause)| {
        format!("; {} forfeits: {}", names[side as usize], cause.name())
    };
    format!("{x} v {o}{}", forfeit.map(ending).unwrap_or_default())
}

/// Whether every label of a game between X and O gives their `names` and its loser back.
pub fn can_label(names: [&str; 2]) -> bool {
    [None, Some(Player::X), Some(Player::O)].into_iter().all(|loser| {
        let text = with_plain_spaces(&label(names, loser.map(|side| (side, Cause::Crash))));
        let (label, stated) = (Label::new(&text), loser.map(|side| Outcome::Won(side.other())));
        label.players() == Some(names) && label.stated() == stated
    })
}

/// A game's line. A record without moves is an error to its readers, so it is kept as
/// [a comment](crate::system::archive::label_without_moves).
pub fn line(record: &Record, label: &str) -> String {
    format!("{}{record} # {label}", if record.moves().is_empty() { "# " } else { "" })
}

/// How the comments start that tell a match and the number of each game.
pub const MATCH_COMMENT: &str = "# match ";
