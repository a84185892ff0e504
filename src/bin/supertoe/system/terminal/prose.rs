//! Phrases for people, shared by notes and messages.

use std::fmt::Display;

use supertoe::records::Warning;
use supertoe::report::{Origin, result_name};
use supertoe::{Game, ParseError, Rejection, Report, escape};

use super::advice;

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// In how many games of some files something was found, and where first.
#[derive(Default)]
pub struct Occurrences(Option<(usize, String)>);

impl Occurrences {
    pub fn add(&mut self, origin: Origin<'_>) {
        self.0.get_or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
    }

    /// Their number, as in `2 games`, and the place of the first, if there are any.
    pub fn games(&self) -> Option<(String, &str)> {
        self.0.as_ref().map(|(count, first)| (counted(*count, "game"), &**first))
    }
}

/// Names with a few words on each, as indented lines in two columns.
pub fn menu<'a>(entries: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let width = entries.clone().map(|(name, _)| name.len()).max().unwrap_or(0);
    entries.map(|(name, words)| format!("  {name:width$}  {words}")).collect::<Vec<_>>().join("\n")
}

/// `FILE:LINE:COLUMN`, for a line and a column in the record at `origin`.
pub fn place(origin: Origin<'_>, (line, column): (usize, usize)) -> String {
    format!("{}:{}:{column}", escape::controls(origin.file), origin.line + line as u64 - 1)
}

/// A malformed record's place, cause and remedy, on one line.
pub fn describe_fault(origin: Origin<'_>, error: &ParseError) -> String {
    let place = place(origin, (error.line(), error.column()));
    let number = error.move_number().map(|number| format!("move {number}: ")).unwrap_or_default();
    let hint = advice::on(error).map(|hint| format!(" ({hint})")).unwrap_or_default();
    format!("{place}: {number}{error}{hint}")
}

/// A warning's place, cause and remedy, on one line.
pub fn describe_warning(origin: Origin<'_>, warning: Warning) -> String {
    let hint =
        advice::on_warning(warning.kind).map(|hint| format!(" ({hint})")).unwrap_or_default();
    if origin.file.is_empty() {
        return format!("{warning}{hint}");
    }
    format!("{}: {warning}{hint}", place(origin, (warning.line, warning.column)))
}

/// Says so if the moves decide a game otherwise than its file states.
pub fn describe_contradiction(origin: Origin<'_>, game: &Game<'_>) -> Option<String> {
    game.is_contradicted().then(|| {
        let [stated, shown] = [game.tags().stated(), game.result()].map(result_name);
        let place = place(origin, (1, 1));
        format!("{place}: the stated result is {stated}, but the board's is {shown}")
    })
}

/// The first rejected move that `--strict` fails for. A foul is no fault of the record.
pub fn first_fault(report: &Report) -> Option<&Rejection> {
    report.rejected.iter().find(|rejection| !rejection.reason.is_foul())
}

/// Which move was rejected, and why.
pub fn describe_rejection(rejection: &Rejection) -> String {
    let Rejection { number, square, player, reason, .. } = rejection;
    format!("move {number}, {square} by {player}, is rejected: {reason} ({})", reason.name())
}
