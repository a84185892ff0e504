//! One game, move by move.

use anyhow::{Context, anyhow};
use supertoe::opponent::{Limits, Opponent};
use supertoe::picture::Picture;
use supertoe::{Notation, Outcome, Player, Position, Square};

use super::action::{self, Action};
use super::save;
use super::screen::Screen;
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Clocks, NoMove};
use crate::play::caption;
use crate::system::terminal::{Failure, Painted};

/// Who takes part in the rounds of a match.
pub struct Players<'a> {
    /// The computer's side and the computer, unless two people play.
    pub computer: Option<(Player, RunningPlayer)>,
    /// Gives hints. It is not the opponent, so that a hint does not change a seeded game.
    pub adviser: Box<dyn Opponent + Send>,
    pub limits: &'a Limits,
    pub notation: Notation,
    pub screen: &'a mut Screen,
    /// Whether a move and the computer's reply share one picture.
    pub is_compact: bool,
}

impl Players<'_> {
    /// Plays on from `position` until the game is decided, the side to move resigns, or the match
    /// ends.
    pub fn play(&mut self, position: &mut Position) -> Result<Outcome, Failure> {
        self.draw(Picture::new(position))?;
        let mut unseen = 0;
        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(outcome);
            }
            match self.ask(position)? {
                Action::Move(square) => unseen = self.make_move(position, square, unseen)?,
                Action::Undo => self.undo(position)?,
                Action::Hint => self.hint(position)?,
                Action::Save(path) => save::on_request(&path, position, self.screen)?,
                Action::Resign => return Ok(Outcome::Won(position.turn().other())),
                Action::Help => self.screen.out(action::help(self.notation, position))?,
            }
        }
    }

    /// What the side to move wants to do.
    fn ask(&mut self, position: &Position) -> Result<Action, Failure> {
        match &mut self.computer {
            Some((side, computer)) if *side == position.turn() => {
                let chosen = computer.choose(position, &mut Clocks::default());
                self.screen.check_interrupt()?;
                chosen.map(Action::Move).map_err(|failure| no_move(failure, self.screen))
            }
            _ => self.screen.ask_verbatim(&format!("{}> ", position.turn()), |answer| {
                Action::parse(answer, self.notation, position)
            }),
        }
    }

    /// Plays and announces a move. `unseen` counts the moves that no picture has shown yet, and the
    /// new count is returned.
    fn make_move(
        &self,
        position: &mut Position,
        square: Square,
        unseen: usize,
    ) -> Result<usize, Failure> {
        let caption =
            caption::play(self.notation, position, square, None).context("the move was checked")?;
        self.screen.out(format_args!("{}{caption}", if unseen == 0 { "\n" } else { "" }))?;
        let is_replied_to = position.outcome().is_none()
            && self.computer.as_ref().is_some_and(|&(side, _)| side == position.turn());
        if self.is_compact && is_replied_to {
            return Ok(unseen + 1);
        }
        self.draw(Picture::new(position).last_moves(unseen + 1)).map(|()| 0)
    }

    fn draw(&self, picture: Picture<'_>) -> Result<(), Failure> {
        Ok(self.screen.out(Painted(picture))?)
    }

    fn hint(&mut self, position: &Position) -> Result<(), Failure> {
        match self.adviser.reply(position, self.limits) {
            Ok(reply) => {
                let name = caption::name(self.notation, position, reply.choice.square);
                self.screen.out(format_args!("Hint: {name}."))?;
            }
            Err(refusal) => self.screen.err(format_args!("The computer has no hint: {refusal}.")),
        }
        Ok(())
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&self, position: &mut Position) -> Result<(), Failure> {
        let count = if self.computer.is_some() { 2 } else { 1 };
        if position.record().moves().len() < count {
            self.screen.err("There is no move of yours to take back.");
            return Ok(());
        }
        let undone: Vec<_> = (0..count).filter_map(|_| position.undo()).collect();
        let name = |&square| caption::name(self.notation, position, square);
        let names: Vec<_> = undone.iter().rev().map(name).collect();
        self.screen.out(format_args!("\nTaken back: {}.", names.join(" and ")))?;
        self.draw(Picture::new(position))
    }
}

/// Ends the match with a computer that gave no move.
fn no_move(failure: NoMove, screen: &Screen) -> Failure {
    match failure {
        NoMove::Interrupted => Failure::Interrupted,
        NoMove::Fatal(error) => error.context("the computer has no move").into(),
        NoMove::Forfeit(forfeit) => {
            screen.note(forfeit);
            anyhow!("the program forfeits the game").into()
        }
    }
}
