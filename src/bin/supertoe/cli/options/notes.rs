//! What a person should know about a game that its three lines can't say.

use supertoe::{Ending, Game, Outcome, Player, Report, message};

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

/// Notes how a game ended, unless a line on the board won it.
pub fn on_result(console: Console, game: &Game<'_>) {
    let turn = Player::after(game.report().played);
    match (game.result(), game.ending()) {
        (Some(Outcome::Won(_)), Some(Ending::Board)) => {}
        (Some(Outcome::Drawn), Some(Ending::Board)) => console.note("the game is drawn"),
        (Some(Outcome::Won(winner)), Some(Ending::Foul)) => {
            console.note(format_args!("{winner} wins, since a foul loses the game"));
        }
        (Some(Outcome::Won(winner)), Some(ending @ (Ending::Resignation | Ending::Forfeit))) => {
            let cause = ending.name();
            console.note(format_args!("the board is undecided, and {winner} wins by {cause}"));
        }
        (Some(Outcome::Won(winner)), _) => {
            console
                .note(format_args!("the board is undecided, and {winner} is stated to have won"));
        }
        (Some(Outcome::Drawn), _) => console.note("the board is undecided, and a draw is stated"),
        (None, _) => console.note(format_args!("the game is unfinished, with {turn} to move")),
    }
}
