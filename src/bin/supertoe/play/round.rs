//! One game, move by move.

use anyhow::{Context, anyhow, bail, ensure};
use supertoe::opponent::{Limits, Opponent};
use supertoe::picture::Picture;
use supertoe::{Notation, ParseErrorKind, Parser, Player, Position, Reason, Square};

use super::Halt;
use super::prompt::Prompt;
use crate::contestant::Seat;
use crate::protocol::NoMove;
use crate::terminal::caption;
use crate::terminal::console::Console;
use crate::terminal::failure::Failure;
use crate::terminal::paint::Painted;

const COMMANDS: &str = "  undo   take back your last move
  hint   ask the computer for a move
  help   show this
  quit   stop, and print the game so far";

/// What a person can say at the prompt, other than `quit`.
enum Action {
    Move(Square),
    Undo,
    Hint,
    Help,
}

/// Who takes part in the rounds of a match.
pub struct Seats<'a> {
    /// The computer's side and the computer, unless two people play.
    pub computer: Option<(Player, Seat)>,
    /// Gives hints. It is not the opponent, so that a hint does not change a seeded game.
    pub adviser: Box<dyn Opponent + Send>,
    pub limits: &'a Limits,
    pub notation: Notation,
    pub console: Console,
}

impl Seats<'_> {
    /// Plays on from `position` until the game is decided or halted.
    pub fn play(&mut self, position: &mut Position, prompt: &mut Prompt) -> Result<(), Halt> {
        self.draw(position)?;
        while position.outcome().is_none() {
            let action = match &mut self.computer {
                Some((side, computer)) if *side == position.turn() => {
                    let chosen = computer.choose(position);
                    prompt.check_interrupt()?;
                    Action::Move(chosen.map_err(|failure| no_move(failure, self.console))?)
                }
                _ => prompt.ask(&format!("{}> ", position.turn()), |answer| {
                    action(answer, self.notation, position)
                })?,
            };
            match action {
                Action::Move(square) => {
                    let caption = caption::play(self.notation, position, square)
                        .context("the move was checked")?;
                    self.console.say(format_args!("\n{caption}"))?;
                    self.draw(position)?;
                }
                Action::Undo => self.undo(position)?,
                Action::Hint => match self.adviser.reply(position, self.limits) {
                    Ok(reply) => {
                        let name = caption::name(self.notation, position, reply.choice.square);
                        self.console.say(format_args!("Hint: {name}."))?;
                    }
                    Err(refusal) => {
                        self.console.tell(format_args!("The computer has no hint: {refusal}."));
                    }
                },
                Action::Help => {
                    self.console.say(format_args!(
                        "{}\n{COMMANDS}",
                        how_to_move(self.notation, position)
                    ))?;
                }
            }
        }
        Ok(())
    }

    fn draw(&self, position: &Position) -> Result<(), Halt> {
        Ok(self.console.say(Painted(Picture::new(position)))?)
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&self, position: &mut Position) -> Result<(), Halt> {
        let count = if self.computer.is_some() { 2 } else { 1 };
        let moves = position.record().moves();
        let Some(kept) = moves.len().checked_sub(count) else {
            self.console.tell("There is no move of yours to take back.");
            return Ok(());
        };
        let names: Vec<_> = moves[kept..]
            .iter()
            .map(|&square| caption::name(self.notation, position, square))
            .collect();
        position.rewind(kept);
        self.console.say(format_args!("\nTaken back: {}.", names.join(" and ")))?;
        self.draw(position)
    }
}

/// Ends the match with a computer that gave no move.
fn no_move(failure: NoMove, console: Console) -> Failure {
    match failure {
        NoMove::Interrupted => Failure::Interrupted,
        NoMove::Fatal(error) => error.context("the computer has no move").into(),
        NoMove::Forfeit(forfeit) => {
            console.note(forfeit);
            anyhow!("the program forfeits the game").into()
        }
    }
}

/// What a newcomer needs to know before the first move.
pub fn introduction(notation: Notation, position: &Position) -> String {
    let aim = position.variant().describe(position.depth());
    format!(
        "{aim}\n{}\nYou can also type undo, hint, help or quit.",
        how_to_move(notation, position)
    )
}

/// A sentence on how moves are written in this game.
fn how_to_move(notation: Notation, position: &Position) -> String {
    if notation != Notation::STANDARD
        && let Some(square) = position.legal_moves().next()
    {
        let example = caption::written(notation, position, square);
        return format!("Type a move in the {notation} notation, such as {example}.");
    }
    match (position.variant().size(), position.depth()) {
        (Some(size), _) => {
            format!("Type a square's number, 1 to {}, or a name such as a1.", size.area())
        }
        (None, 1) => "Type a square's row and column, such as NW or CC.".into(),
        (None, depth) => {
            let board = position.sent_to().map(|board| board.to_string());
            let steps = position.sent_to().map_or(0, |board| board.steps().count());
            let example: Vec<_> =
                board.as_deref().into_iter().chain(vec!["CC"; depth - steps]).collect();
            format!(
                "Type a board, a dot, then a square's row and column, such as {}.",
                example.join(".")
            )
        }
    }
}

/// Makes sense of an answer at the prompt. A move that it returns is legal.
fn action(answer: &str, notation: Notation, position: &Position) -> anyhow::Result<Action> {
    match answer {
        "" => bail!("Type a move, or `help`."),
        "undo" => return Ok(Action::Undo),
        "hint" => return Ok(Action::Hint),
        "help" | "?" => return Ok(Action::Help),
        _ => {}
    }
    let mut parser = Parser::new(position.variant()).notation(notation, position.depth())?;
    let record = parser.parse(answer.as_bytes()).map_err(|error| {
        // Other hints are about writing whole records.
        let hint = error.hint().filter(|_| error.kind() == ParseErrorKind::Misspelling);
        anyhow!(
            "That is not a move: {error}.\n{}",
            hint.map_or_else(|| how_to_move(notation, position), capitalised)
        )
    })?;
    let &[square] = record.moves() else {
        bail!("Type one move at a time.\n{}", how_to_move(notation, position))
    };
    ensure!(record.variant() == position.variant(), "This game is {}.", position.variant());
    let name = caption::name(notation, position, square);
    match (position.check(square), position.sent_to()) {
        (Ok(()), _) => Ok(Action::Move(square)),
        (Err(Reason::OffBoard), _) => {
            bail!("{name} is not a move in this game.\n{}", how_to_move(notation, position))
        }
        (Err(Reason::WrongBoard), Some(board)) => {
            bail!("{name} is in the wrong board: you must play in {board}.")
        }
        (Err(reason), _) => bail!("You can't play {name}: {reason}."),
    }
}

fn capitalised(mut sentence: String) -> String {
    sentence.get_mut(..1).map(str::make_ascii_uppercase);
    sentence
}
