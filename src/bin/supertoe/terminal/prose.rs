//! Phrases for people, shared by notes and messages.

use supertoe::Rejection;

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Which move was rejected, and why.
pub fn describe_rejection(rejection: &Rejection) -> String {
    let Rejection { number, square, player, reason, .. } = rejection;
    format!("move {number}, {square} by {player}, is rejected: {reason} ({})", reason.name())
}
