//! What a person can type in a round, and the words that explain it.

use std::env;
use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use supertoe::{Notation, ParseErrorKind, Parser, Position, Reason, Square};

use crate::play::caption;
use crate::system::terminal::prose::move_name;

const COMMANDS: &str = "  undo       take back your last move
  hint       ask the computer for a move
  save FILE  add the game so far to a file
  resign     give up this round
  help       show this
  quit       stop, and print the game so far";

const DIGITS: &str = "The digits stand for the squares in reading order:
  NW NC NE    1 2 3
  CW CC CE    4 5 6
  SW SC SE    7 8 9
";

/// What a person can say at the prompt, other than `quit`.
pub enum Action {
    Move(Square),
    Undo,
    Hint,
    Save(PathBuf),
    Resign,
    Help,
}

impl Action {
    /// Makes sense of an answer at the prompt.
    pub fn parse(answer: &str, notation: Notation, position: &Position) -> anyhow::Result<Self> {
        if let Some(path) = file_to_save(answer) {
            return path.map(Self::Save);
        }
        Ok(match &*answer.to_ascii_lowercase() {
            "" => bail!("Type a move, or `help`."),
            "undo" => Self::Undo,
            "hint" => Self::Hint,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            typed => Self::Move(square(typed, notation, position)?),
        })
    }
}

/// Whether an answer to any question ends the match.
pub fn is_quit(answer: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|word| answer.eq_ignore_ascii_case(word))
}

/// The file, if the answer is a `save`. It is all that follows, without any quotes around it.
pub fn file_to_save(answer: &str) -> Option<anyhow::Result<PathBuf>> {
    let (word, name) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
    let name = name.trim();
    let unquoted = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    let name = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(name);
    word.eq_ignore_ascii_case("save").then(|| {
        ensure!(!name.is_empty(), "Name the file too, as in `save games.txt`.");
        let at_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
        Ok(at_home.unwrap_or_else(|| name.into()))
    })
}

/// Says why a move on `square` is rejected.
pub fn objection(
    notation: Notation,
    position: &Position,
    square: Square,
    reason: Reason,
) -> String {
    let name = caption::name(notation, position, square);
    match (reason, position.sent_to()) {
        (Reason::OffBoard, _) => {
            format!("{name} is not a move in this game.\n{}", how_to_move(notation, position))
        }
        (Reason::WrongBoard, Some(board)) => {
            format!("{name} is in the wrong board: you must play in {board}.")
        }
        _ => format!("You can't play {name}: {reason}."),
    }
}

fn square(typed: &str, notation: Notation, position: &Position) -> anyhow::Result<Square> {
    let short = short_move(typed, position).filter(|_| notation == Notation::STANDARD);
    short.map_or_else(|| full_move(typed, notation, position), Ok)
}

/// A nested move whose steps are names or digits, and which may leave out the board that the
/// player is sent to.
fn short_move(typed: &str, position: &Position) -> Option<Square> {
    let mut steps = Vec::new();
    for word in typed.split([' ', '\t', '.']) {
        if word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) {
            steps.extend(word.bytes().map(|digit| digit - b'1'));
        } else {
            let square: Square = word.parse().ok()?;
            steps.extend(square.coordinates().is_none().then(|| square.steps())?);
        }
    }
    let left_out = position.depth().checked_sub(steps.len())?;
    let board = position.sent_to().into_iter().flat_map(Square::steps).take(left_out);
    let steps: Vec<_> = board.chain(steps).collect();
    Square::nested(&steps).filter(|_| position.variant().size().is_none())
}

/// A move as a record has it.
fn full_move(typed: &str, notation: Notation, position: &Position) -> anyhow::Result<Square> {
    let mut parser = Parser::new(position.variant()).notation(notation, position.depth())?;
    let record = parser.parse(typed.as_bytes()).map_err(|error| {
        // Other hints are about writing whole records.
        let hint = error.hint().filter(|_| error.kind() == ParseErrorKind::Misspelling);
        let hint = hint.map_or_else(|| how_to_move(notation, position), capitalised);
        anyhow!("That is not a move: {error}.\n{hint}")
    })?;
    let &[square] = record.moves() else {
        bail!("Type one move at a time.\n{}", how_to_move(notation, position))
    };
    ensure!(record.variant() == position.variant(), "This game is {}.", position.variant());
    Ok(square)
}

fn capitalised(mut sentence: String) -> String {
    sentence.get_mut(..1).map(str::make_ascii_uppercase);
    sentence
}

/// What a newcomer needs to know before the first move.
pub fn introduction(notation: Notation, position: &Position) -> String {
    let commands = "You can also type undo, hint, save FILE, resign, help or quit.";
    format!("{}\n{commands}", rules(notation, position))
}

/// The answer to `help`.
pub fn help(notation: Notation, position: &Position) -> String {
    let takes_digits = notation == Notation::STANDARD && position.variant().size().is_none();
    format!("{}\n{}{COMMANDS}", rules(notation, position), if takes_digits { DIGITS } else { "" })
}

fn rules(notation: Notation, position: &Position) -> String {
    format!("{}\n{}", aim(position), how_to_move(notation, position))
}

/// How the game is won, and where a move may go.
pub fn aim(position: &Position) -> String {
    position.variant().describe(position.depth())
}

/// A sentence or two on how moves are written in this game.
fn how_to_move(notation: Notation, position: &Position) -> String {
    if notation != Notation::STANDARD
        && let Some(square) = position.legal_moves().next()
    {
        let example = move_name(notation, position, square);
        return format!("Type a move in the {notation} notation, such as {example}.");
    }
    match (position.variant().size(), position.depth()) {
        (Some(size), _) => {
            format!("Type a square's number, 1 to {}, or a name such as a1.", size.area())
        }
        (None, 1) => {
            "Type a square's row and column, such as NW or CC, or its number, 1 to 9.".into()
        }
        (None, depth) => {
            let (boards, digits) = ("NE.".repeat(depth - 1), "3 ".repeat(depth - 1));
            let words = boards.to_lowercase().replace('.', " ");
            let examples = format!("{boards}SW, {words}sw or {digits}7");
            if position.variant().sends() {
                format!("Type board and square: {examples}. Sent to a board, just sw or 7.")
            } else {
                format!("Type a board, then a square's row and column: {examples}.")
            }
        }
    }
}
