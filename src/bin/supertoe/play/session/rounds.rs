//! The rounds of a match, one after another and move by move.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use supertoe::opponent::{Builtin, Limits, Opponent};
use supertoe::play::{Action, Round, Score};
use supertoe::{Notation, Position};

use super::save::{self, Autosave};
use super::setup::Plan;
use super::view::{Next, Stage, Tone, View};
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Clocks, NoMove, TimeControl};
use crate::system::process::{Launcher, Log};
use crate::system::signals::Interrupt;
use crate::system::terminal::Failure;

/// How long the computer thinks, unless the person says.
pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// By how much another program may overrun its time. A person is more patient than a tournament.
const MARGIN: Duration = Duration::from_secs(5);

/// The settings of a match that only the options give, and no question.
pub struct Session {
    pub seed: u64,
    /// The time for the computer's moves and for hints.
    pub time: Duration,
    /// How moves are typed and told.
    pub notation: Notation,
    pub autosave: Autosave,
    /// Whether stdout is a terminal. A result then leaves out lines that add nothing.
    pub is_compact: bool,
    pub interrupt: Interrupt,
}

impl Session {
    pub fn play(&self, plan: Plan, view: &mut impl View) -> Result<(), Failure> {
        let computer = plan.opponent.0.as_ref().map(|computer| {
            let control =
                TimeControl { time: Some(self.time), margin: MARGIN, ..TimeControl::default() };
            let launcher = Arc::new(Launcher::new(self.interrupt.clone()));
            let mut player = computer.start(control, &launcher, Log::default());
            player.seed(self.seed);
            player
        });
        let adviser = Builtin::default().create(self.seed);
        let score = Score::new(plan.seats.clone());
        let mut running = Match { session: self, computer, adviser, score, view };

        let round = Round::new(plan.start, plan.seats, self.notation);
        let played = running.play_rounds(plan.rounds.get(), round);
        if running.score.is_empty() {
            return played;
        }
        let scored = running.view.tell(Tone::Output, &format!("\n{}", running.score));
        Failure::first(played, scored.map_err(Failure::from))
    }
}

/// A match that is being played.
struct Match<'a, V> {
    session: &'a Session,
    /// The computer, unless two people play.
    computer: Option<RunningPlayer>,
    /// Gives hints. It is not the opponent, so that a hint does not change a seeded game.
    adviser: Box<dyn Opponent + Send>,
    score: Score,
    view: &'a mut V,
}

impl<V: View> Match<'_, V> {
    /// Plays so many `rounds`, and more for as long as the person asks to play again.
    fn play_rounds(&mut self, mut rounds: u32, mut round: Round) -> Result<(), Failure> {
        for number in 1.. {
            rounds = rounds.max(number);
            let next = self.play_round((number, rounds), &mut round)?;
            if number == rounds && !matches!(next, Next::Again) {
                break;
            }
            round.rewind(0);
        }
        Ok(())
    }

    /// Plays a round, and then as many retries as the person wants.
    fn play_round(&mut self, count: (u32, u32), round: &mut Round) -> Result<Next, Failure> {
        let mut is_retry = false;
        loop {
            let stage = Stage { round: count, is_retry, score: &self.score };
            self.view.begin(stage, round.position())?;
            let start = round.position().record().clone();
            let played = self.play_moves(round);
            let moves = round.position().record().moves();
            // A retry that is left without a new move has nothing of its own to save.
            if is_retry && played.is_err() && start.moves().starts_with(moves) {
                return played.map(|()| Next::Done);
            }
            if let Some(outcome) = round.outcome().filter(|_| !is_retry) {
                self.score.add(outcome);
            }
            let told = self.conclude(count, is_retry, round);
            Failure::first(played, told)?;
            self.session.interrupt.check()?;
            if moves.is_empty() {
                return Ok(Next::Done);
            }
            let next = self.view.review(&round.game(), self.session.time)?;
            let Next::PlayOn(position) = next else { return Ok(next) };
            *round = Round::new(position, self.score.seats.clone(), round.notation());
            is_retry = true;
        }
    }

    /// Plays on until the `round` has a result, or the match ends.
    fn play_moves(&mut self, round: &mut Round) -> Result<(), Failure> {
        while round.outcome().is_none() {
            self.session.autosave.track(round.game());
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
                    save::on_request(&name, &round.game(), self.score.seats.computer, self.view)?;
                }
                Action::Resign => round.resign(round.position().turn()),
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
        let limits = Limits::new().time(self.session.time).stop_when(self.session.interrupt.flag());
        let limits = limits.candidates(V::HINTED_MOVES);
        Ok(match self.view.wait(position, || self.adviser.reply(position, &limits, None))? {
            Ok(reply) => self.view.hint(position, &reply),
            Err(refusal) => {
                self.view.tell(Tone::Objection, &format!("The computer has no hint: {refusal}."))
            }
        }?)
    }

    /// Saves and prints a game, however it ended. If one of the two fails, the other is still done.
    fn conclude(
        &mut self,
        count: (u32, u32),
        is_retry: bool,
        round: &Round,
    ) -> Result<(), Failure> {
        let (position, game) = (round.position(), &round.game());
        let result = format!("Result: {}.", round.result());
        if position.record().moves().is_empty() {
            if game.result().is_some() {
                self.view.tell(Tone::Output, &format!("\n{result}"))?;
            }
            return Ok(());
        }
        let (record, report) = (save::record(game), game.report());
        let receipt = self.session.autosave.finish(&record, self.view);
        // If the first two lines are empty or equal, the three lines tell a person nothing new.
        let is_idle = report.large == report.small && self.session.is_compact;
        let lines = if is_idle { String::new() } else { report.three_lines() };
        let stage = Stage { round: count, is_retry, score: &self.score };
        let printed =
            self.view.ended(stage, position, &result, &format!("{lines}Record:\n{record}"));
        let told = receipt?.map_or(Ok(()), |receipt| self.view.tell(Tone::Output, &receipt));
        Ok(printed.and(told)?)
    }
}
