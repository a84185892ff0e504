//! What can be typed in a review.

use anyhow::bail;
use supertoe::play::Action;
use supertoe::{Notation, Position, Square};

pub const HELP: &str = "  ← →        the move before, or the next; with Shift, three moves
  ↑ ↓        the mistake before, or the next
  Home End   the start, or the end
  a click    try an empty square, or go to the move of a mark or in the list
  Esc        come back from the moves that you have tried
  Space      after a round, play again

Or type, and then press Enter:
  b2, NW.CC  try a move, or A in a mistake's place; square 5 is `try 5`
  12, 2-4    go to move 12, or replay moves 2 to 4
  hint       show the best moves in the position that is shown
  analyze    go to the turning point
  retry      take back the move that is shown, and play on; also `undo`
  play       play on from the position that is shown
  save FILE  add the game, or the line that you try, to a file
  next       go on with the match; `quit` stops

?? is a proven blunder, ? a likely mistake, * a tried move, rej a rejected one.
A is the move that was better, and B and C the next best for the same player.
Words are proven. Percentages are estimates of the mover's chances.

Enter or Esc goes back.";

pub enum Request {
    /// A move, which is as a click on its square.
    Move(Square),
    /// A move for the side to move, even if it is shown as better than the last.
    Try(Square),
    GoTo(usize),
    /// To replay from the first of these moves to the second.
    Replay(usize, usize),
    ReplayAll,
    Hint,
    TurningPoint,
    Back,
    Undo,
    Retry,
    PlayOn,
    Again,
    Next,
    Save(String),
    Help,
}

impl Request {
    /// Makes sense of a `line` that was typed in a `position`. A number alone is that of a move.
    pub fn parse(line: &str, notation: Notation, position: &Position) -> anyhow::Result<Self> {
        if let Some(path) = Action::file_to_save(line) {
            return Ok(Self::Save(path?));
        }
        let typed = &*line.to_ascii_lowercase();
        let number = |word: &str| word.trim().parse().ok();
        let mut ends = ["-", "–", "..", "to"].iter().filter_map(|sign| typed.split_once(sign));
        if let Some((from, to)) = ends.find_map(|(from, to)| number(from).zip(number(to))) {
            return Ok(Self::Replay(from, to));
        }
        if let Some(number) = number(typed) {
            return Ok(Self::GoTo(number));
        }
        Ok(match typed {
            "next" | "n" | "no" => Self::Next,
            "again" => Self::Again,
            "play" => Self::PlayOn,
            "retry" => Self::Retry,
            "undo" => Self::Undo,
            "back" => Self::Back,
            "hint" => Self::Hint,
            "help" | "?" => Self::Help,
            "y" | "yes" | "r" | "replay" | "all" => Self::ReplayAll,
            "a" | "analyze" | "analyse" => Self::TurningPoint,
            _ => match Action::parse(typed.trim_start_matches("try "), notation, position)? {
                Action::Move(square) if typed.starts_with("try ") => Self::Try(square),
                Action::Move(square) => Self::Move(square),
                _ => bail!("Type a move, a move's number, a range such as 2-4, or `help`."),
            },
        })
    }
}
