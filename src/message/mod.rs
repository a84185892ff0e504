//! What every face tells people about a record that is malformed or doubtful. The wording may change.
//!
//! ```
//! use supertoe::{Record, judge, message};
//!
//! let report = judge(&"CC, CC".parse::<Record>()?);
//! let notes: Vec<_> = message::on_moves(&report).collect();
//! assert_eq!(notes, ["move 2, CC by O, is rejected: the square is taken (occupied)"]);
//! # Ok::<(), supertoe::ParseError>(())
//! ```

mod excerpt;
mod findings;
mod wording;

use crate::escape;
use crate::game::{Ending, Game, Rejection, Report};
use crate::notation::ParseError;
use crate::report::{Origin, result_name};
use crate::rules::Outcome;
pub use excerpt::excerpt;
pub use findings::{Finding, Findings};
pub use wording::Wording;

/// The most messages that are given about some files. The rest are only counted.
pub const LIMIT: usize = 100;

/// The most rejected moves that are listed one by one.
const LISTED: usize = 10;

/// `1 move`, `2 moves`.
#[must_use]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `FILE:LINE:COLUMN`, for a line and a column in the record at `origin`.
#[must_use]
pub fn place(origin: Origin<'_>, (line, column): (usize, usize)) -> String {
    format!("{}:{}:{column}", escape::controls(origin.file), origin.line + line as u64 - 1)
}

/// The place and the cause of an `error` in a single game, as in `move 2, line 1, column 5: …`.
#[must_use]
pub fn headline(origin: Origin<'_>, error: &ParseError) -> String {
    let line = origin.line + error.line() as u64 - 1;
    let place = [
        (!origin.file.is_empty()).then(|| escape::controls(origin.file).into_owned()),
        error.move_number().map(|number| format!("move {number}")),
        Some(format!("line {line}, column {}", error.column())),
    ];
    format!("{}: {error}", place.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// Says so if the moves decide a game otherwise than is stated.
#[must_use]
pub fn contradiction(origin: Origin<'_>, game: &Game<'_>) -> Option<String> {
    game.is_contradicted().then(|| {
        let [stated, shown] = [game.tags().stated(), game.result()].map(result_name);
        placed(
            origin,
            (1, 1),
            &format!("the stated result is {stated}, but the board's is {shown}"),
        )
    })
}

/// Notes on a game's first rejected moves, on how many more there are, and on those after its result.
pub fn on_moves(report: &Report) -> impl Iterator<Item = String> {
    let late = (report.late > 0)
        .then(|| format!("{} played after the game was decided", counted(report.late, "move")));
    let count = report.rejected.len();
    let more = (count > LISTED)
        .then(|| format!("and {}, {count} in all", counted(count - LISTED, "more rejected move")));
    report.rejected.iter().take(LISTED).map(Rejection::to_string).chain(more).chain(late)
}

/// A note on how a game ended, unless a line on the board won it.
#[must_use]
pub fn on_result(game: &Game<'_>) -> Option<String> {
    Some(match (game.result(), game.ending()) {
        (Some(Outcome::Won(_)), Some(Ending::Board)) => return None,
        (Some(Outcome::Drawn), Some(Ending::Board)) => "the game is drawn".into(),
        (Some(Outcome::Won(winner)), Some(Ending::Foul)) => {
            format!("{winner} wins, since a foul loses the game")
        }
        (Some(Outcome::Won(winner)), Some(ending @ (Ending::Resignation | Ending::Forfeit))) => {
            format!("the board is undecided, and {winner} wins by {}", ending.name())
        }
        (Some(Outcome::Won(winner)), _) => {
            format!("the board is undecided, and {winner} is stated to have won")
        }
        (Some(Outcome::Drawn), _) => "the board is undecided, and a draw is stated".into(),
        (None, _) => {
            let turn = game.record().turn_after(game.report().played);
            format!("the game is unfinished, with {turn} to move")
        }
    })
}

/// A `text` behind its [`place`], unless its record is in no file.
fn placed(origin: Origin<'_>, at: (usize, usize), text: &str) -> String {
    if origin.file.is_empty() { text.into() } else { format!("{}: {text}", place(origin, at)) }
}
