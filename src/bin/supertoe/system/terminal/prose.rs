//! Phrases for people, shared by notes and messages.

use std::fmt::Display;

use supertoe::records::Warning;
use supertoe::report::{Origin, result_name};
use supertoe::{Game, Notation, ParseError, Position, Rejection, Report, Square, escape};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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

/// How often something was found in files, and where first.
#[derive(Default)]
pub struct Occurrences(Option<(usize, String)>);

impl Occurrences {
    pub fn add(&mut self, origin: Origin<'_>) {
        self.0.get_or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
    }

    /// Their number with a `noun`, and the place of the first, if there are any.
    pub fn told(&self, noun: &str) -> Option<(String, &str)> {
        self.0.as_ref().map(|(count, first)| (counted(*count, noun), &**first))
    }
}

/// A player's name for a table or a sentence: safe to print, and cut if it is long.
pub fn name_cell(name: &str) -> String {
    cut(name, 40)
}

/// The same for a game's label.
pub fn heading(label: &str) -> String {
    cut(label, 200)
}

fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let mut characters = text.char_indices().skip_while(|&(_, character)| {
        used += character.width().unwrap_or(0).max(1);
        used <= columns
    });
    match characters.next() {
        Some((end, _)) => format!("{}…", escape::controls(&text[..end])),
        None => escape::controls(text).into(),
    }
}

/// Names with a few words on each, as indented lines in two columns.
pub fn menu<'a>(entries: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let width = entries.clone().map(|(name, _)| name.len()).max().unwrap_or(0);
    entries.map(|(name, words)| format!("  {name:width$}  {words}")).collect::<Vec<_>>().join("\n")
}

/// The `rows` as lines. Cells stand at the right of their column, unless it is among the `left` ones.
pub fn aligned(rows: &[Vec<String>], left: &[usize]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).fold(2, usize::max);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        if left.contains(&column) { format!("{cell}{padding}") } else { padding + cell }
    };
    let line = |row: &Vec<_>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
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

/// Checks that `notation` can write the moves of `position`.
pub fn check_notation(notation: Notation, position: &Position) -> anyhow::Result<()> {
    notation.format(position.variant(), position.record().grid().square(0, 0).as_slice())?;
    Ok(())
}

/// A move in `notation`, or in the standard one if that has no name for it.
pub fn move_name(notation: Notation, position: &Position, square: Square) -> String {
    notation.format(position.variant(), &[square]).unwrap_or_else(|_| square.to_string())
}

/// Some moves in `notation`, with spaces between them.
pub fn move_names(notation: Notation, position: &Position, squares: &[Square]) -> String {
    let names: Vec<_> = squares.iter().map(|&it| move_name(notation, position, it)).collect();
    names.join(" ")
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
