//! Phrases for people, shared by notes and messages.

use supertoe::records::Warning;
use supertoe::report::{Origin, result_name};
use supertoe::{Notation, ParseError, Position, Rejection, Report, Square, escape};
use unicode_width::UnicodeWidthStr;

use super::advice;

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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

/// Says so if the board was decided otherwise than its file states.
pub fn describe_contradiction(origin: Origin<'_>, report: &Report) -> Option<String> {
    let results = [origin.stated?, report.outcome?];
    let [stated, shown] = results.map(|outcome| result_name(Some(outcome)));
    let place = || place(origin, (1, 1));
    (stated != shown)
        .then(|| format!("{}: the stated result is {stated}, but the board's is {shown}", place()))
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
