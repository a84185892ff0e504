//! One game, move by move.

use anyhow::anyhow;
use supertoe::opponent::{Limits, Opponent};
use supertoe::{Notation, Outcome, Position, Square};

use super::action::Action;
use super::save::{self, Autosave};
use super::seats::Seats;
use super::view::{Tone, View};
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Clocks, NoMove};
use crate::play::caption;
use crate::system::terminal::{Failure, StdoutError};

/// Who takes part in the rounds of a match.
pub struct Players<'a, V> {
    /// The computer, unless two people play.
    pub computer: Option<RunningPlayer>,
    pub seats: &'a Seats,
    /// Gives hints. It is not the opponent, so that a hint does not change a seeded game.
    pub adviser: Box<dyn Opponent + Send>,
    /// The limits on a hint.
    pub limits: Limits,
    pub notation: Notation,
    pub autosave: &'a Autosave,
    pub view: &'a mut V,
}

impl<V: View> Players<'_, V> {
    /// Plays on from `position` until the game is decided, the side to move resigns, or the match
    /// ends.
    pub fn play(&mut self, position: &mut Position) -> Result<Outcome, Failure> {
        loop {
            self.autosave.track(self.seats.game(position));
            if let Some(outcome) = position.outcome() {
                return Ok(outcome);
            }
            match self.ask(position)? {
                Action::Move(square) => self.make_move(position, square)?,
                Action::Undo => self.undo(position)?,
                Action::Hint => self.hint(position)?,
                Action::Save(path) => {
                    save::on_request(
                        &path,
                        &self.seats.game(position),
                        self.seats.computer,
                        self.view,
                    )?;
                }
                Action::Resign => return Ok(Outcome::Won(position.turn().other())),
                Action::Help => self.view.help(position)?,
            }
        }
    }

    /// What the side to move wants to do.
    fn ask(&mut self, position: &Position) -> Result<Action, Failure> {
        let computer =
            self.computer.as_mut().filter(|_| self.seats.computer == Some(position.turn()));
        let Some(computer) = computer else { return self.view.ask(position) };
        match self.view.wait(position, || computer.choose(position, &mut Clocks::default()))? {
            Ok(square) => Ok(Action::Move(square)),
            Err(NoMove::Interrupted) => Err(Failure::Interrupted),
            Err(NoMove::Fatal(error)) => Err(error.context("the computer has no move").into()),
            Err(NoMove::Forfeit(forfeit)) => {
                self.view.tell(Tone::Note, &forfeit.to_string())?;
                Err(anyhow!("the program forfeits the game").into())
            }
        }
    }

    fn make_move(&mut self, position: &mut Position, square: Square) -> Result<(), StdoutError> {
        match caption::play(self.notation, position, square, None) {
            Ok(caption) => {
                let is_answered =
                    position.outcome().is_none() && self.seats.computer == Some(position.turn());
                self.view.played(position, &caption, is_answered)?;
            }
            Err(reason) => self.view.rejected(position, square, reason),
        }
        Ok(())
    }

    fn hint(&mut self, position: &Position) -> Result<(), Failure> {
        let limits = self.limits.clone().candidates(V::HINTED_MOVES);
        Ok(match self.view.wait(position, || self.adviser.reply(position, &limits))? {
            Ok(reply) => self.view.hint(position, &reply),
            Err(refusal) => {
                self.view.tell(Tone::Objection, &format!("The computer has no hint: {refusal}."))
            }
        }?)
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&mut self, position: &mut Position) -> Result<(), StdoutError> {
        let count = if self.computer.is_some() { 2 } else { 1 };
        if position.record().moves().len() < count {
            return self.view.tell(Tone::Objection, "There is no move of yours to take back.");
        }
        let undone: Vec<_> = (0..count).filter_map(|_| position.undo()).collect();
        let name = |&square| caption::name(self.notation, position, square);
        let names: Vec<_> = undone.iter().rev().map(name).collect();
        self.view.taken_back(position, &format!("Taken back: {}.", names.join(" and ")))
    }
}
