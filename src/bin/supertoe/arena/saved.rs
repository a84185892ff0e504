//! A game as `match` saves it, and as `standings` reads it back.

use supertoe::records::Label;
use supertoe::{Outcome, Player, Record, Variant};

use super::protocol::Cause;
use crate::system::text;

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
        let text = label(names, loser.map(|side| (side, Cause::Crash)));
        let (label, stated) = (Label::new(&text), loser.map(|side| Outcome::Won(side.other())));
        label.players() == Some(names) && label.stated() == stated
    })
}

/// A game's line. A record without moves is an error to its readers, so it is kept as a comment.
pub fn line(record: &Record, label: &str) -> String {
    format!("{}{record} # {label}", if record.moves().is_empty() { "# " } else { "" })
}

/// The label in a `comment`, if that is the [`line`] of a game without moves.
pub fn label_without_moves(comment: &[u8]) -> Option<String> {
    let comment = text::decode(comment);
    let (variant, rest) = comment.trim().strip_prefix('#')?.split_once(':')?;
    variant.trim().parse::<Variant>().ok()?;
    Some(rest.trim().strip_prefix('#')?.trim().into())
}
