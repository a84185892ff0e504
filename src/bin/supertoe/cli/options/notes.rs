//! What a person should know about a game that its three lines can't say.

use supertoe::{Report, message};

use super::source::Source;
use crate::system::terminal::Console;

/// Notes any reason to doubt that `source` was read as it was meant.
pub fn on_source(console: Console, source: &Source) {
    for warning in &source.warnings {
        console.note(warning);
    }
}

/// Notes the rejected and late moves of the game that was read from `source`.
pub fn on_moves(console: Console, report: &Report, source: &Source) {
    message::on_moves(report).for_each(|note| console.note(note));
    let is_suspect = report.late > 0 || !report.rejected.is_empty();
    if is_suspect && source.has_many_lines {
        console.note("all lines were read as one game; `supertoe batch` reads one game a line");
    }
}
