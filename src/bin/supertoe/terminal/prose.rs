//! Phrases for people, shared by notes and messages.

use supertoe::report::Origin;
use supertoe::{Rejection, escape};

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `FILE:LINE:COLUMN`, for a line and a column in the record at `origin`.
pub fn place(origin: Origin<'_>, (line, column): (usize, usize)) -> String {
    format!("{}:{}:{column}", escape::controls(origin.file), origin.line + line as u64 - 1)
}

/// Which move was rejected, and why.
pub fn describe_rejection(rejection: &Rejection) -> String {
    let Rejection { number, square, player, reason, .. } = rejection;
    format!("move {number}, {square} by {player}, is rejected: {reason} ({})", reason.name())
}

/// `text` as one word of a command that a person can paste into a shell.
pub fn shell_word(text: &str) -> String {
    let text = escape::controls(text);
    if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
    }
}
