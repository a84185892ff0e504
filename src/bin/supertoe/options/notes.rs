//! What a person should know about a game that its three lines can't say.

use supertoe::{Outcome, Player, Report};

use super::game::Source;
use crate::terminal::console::Console;
use crate::terminal::prose::{counted, describe_rejection, place};

/// The most rejected moves that are listed one by one.
const LISTED: usize = 10;

/// Notes the rejected and late moves of the game that was read from `source`.
pub fn on_moves(console: Console, report: &Report, source: &Source) {
    if let Some(warning) = source.warning {
        let place = place(source.origin(), (warning.line, warning.column));
        console.note(format_args!("{place}: {warning}"));
    }
    for rejection in report.rejected.iter().take(LISTED) {
        console.note(describe_rejection(rejection));
    }
    if report.rejected.len() > LISTED {
        let (all, more) = (report.rejected.len(), report.rejected.len() - LISTED);
        console.note(format_args!("and {}, {all} in all", counted(more, "more rejected move")));
    }
    if report.late > 0 {
        console.note(format_args!(
            "{} played after the game was decided",
            counted(report.late, "move")
        ));
    }
    let is_suspect = report.late > 0 || !report.rejected.is_empty();
    if is_suspect && source.has_many_lines {
        console.note("all lines were read as one game; `supertoe batch` reads one game a line");
    }
}

/// Notes that a game has no winner.
pub fn on_result(console: Console, report: &Report) {
    match report.outcome {
        Some(Outcome::Won(_)) => {}
        Some(Outcome::Drawn) => console.note("the game is drawn"),
        None => {
            let turn = Player::after(report.played);
            console.note(format_args!("the game is unfinished, with {turn} to move"));
        }
    }
}
