//! One game, move by move.

use anyhow::anyhow;
use supertoe::Position;
use supertoe::opponent::{Limits, Opponent};
use supertoe::play::{Action, Round, Seats};

use super::save::{self, Autosave};
use super::view::{Tone, View};
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Clocks, NoMove};
use crate::system::terminal::Failure;

/// Who takes part in the rounds of a match.
pub struct Players<'a, V> {
    /// The computer, unless two people play.
    pub computer: Option<RunningPlayer>,
    pub seats: &'a Seats,
    /// Gives hints. It is not the opponent, so that a hint does not change a seeded game.
    pub adviser: Box<dyn Opponent + Send>,
    /// The limits on a hint.
    pub limits: Limits,
    pub autosave: &'a Autosave,
    pub view: &'a mut V,
}

impl<V: View> Players<'_, V> {
    /// Plays on until the `round` has a result, or the match ends.
    pub fn play(&mut self, round: &mut Round) -> Result<(), Failure> {
        while round.outcome().is_none() {
            self.autosave.track(round.game());
            match self.ask(round)? {
                Action::Move(square) => match round.play(square) {
                    Ok(caption) => {
                        self.view.played(round.position(), &caption, round.is_computers_turn())?;
                    }
                    Err(reason) => self.view.rejected(round.position(), square, reason),
                },
                Action::Undo => match round.undo() {
                    Some(caption) => self.view.taken_back(round.position(), &caption)?,
                    None => self
                        .view
                        .tell(Tone::Objection, "There is no move of yours to take back.")?,
                },
                Action::Hint => self.hint(round.position())?,
                Action::Save(name) => {
                    save::on_request(&name, &round.game(), self.seats.computer, self.view)?;
                }
                Action::Resign => round.resign(),
                Action::Help => self.view.help(round.position())?,
            }
        }
        Ok(())
    }

    /// What the side to move wants to do.
    fn ask(&mut self, round: &Round) -> Result<Action, Failure> {
        let position = round.position();
        let computer = self.computer.as_mut().filter(|_| round.is_computers_turn());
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

    fn hint(&mut self, position: &Position) -> Result<(), Failure> {
        let limits = self.limits.clone().candidates(V::HINTED_MOVES);
        Ok(match self.view.wait(position, || self.adviser.reply(position, &limits, None))? {
            Ok(reply) => self.view.hint(position, &reply),
            Err(refusal) => {
                self.view.tell(Tone::Objection, &format!("The computer has no hint: {refusal}."))
            }
        }?)
    }
}
