//! The rounds of a match, one after another.

use std::sync::Arc;
use std::time::Duration;

use supertoe::Notation;
use supertoe::opponent::{Builtin, Limits};
use supertoe::play::{Round, Score};

use super::round::Players;
use super::save::Autosave;
use super::setup::Plan;
use super::view::{Stage, Tone, View};
use crate::arena::protocol::TimeControl;
use crate::system::append;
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
        let &Self { time, notation, ref autosave, .. } = self;
        let mut round = Round::new(plan.start, plan.seats.clone(), notation);
        let computer = plan.opponent.0.as_ref().map(|computer| {
            let control =
                TimeControl { time: Some(time), margin: MARGIN, ..TimeControl::default() };
            let launcher = Arc::new(Launcher::new(self.interrupt.clone()));
            let mut player = computer.start(control, &launcher, Log::default());
            player.seed(self.seed);
            player
        });
        let mut score = Score::new(plan.seats.clone());
        let adviser = Builtin::default().create(self.seed);
        let limits = Limits::new().time(time).stop_when(self.interrupt.flag());
        let players =
            &mut Players { computer, seats: &plan.seats, adviser, limits, autosave, view };

        let rounds = plan.rounds.get();
        let played = (1..=rounds).try_for_each(|number| {
            self.play_round((number, rounds), &mut round, &mut score, players)?;
            round.rewind(0);
            Ok(())
        });
        if score.is_empty() {
            return played;
        }
        let scored = players.view.tell(Tone::Output, &format!("\n{score}"));
        Failure::first(played, scored.map_err(Failure::from))
    }

    /// Plays a round, and then as many retries as the person wants.
    fn play_round(
        &self,
        count: (u32, u32),
        round: &mut Round,
        score: &mut Score,
        players: &mut Players<'_, impl View>,
    ) -> Result<(), Failure> {
        let mut is_retry = false;
        loop {
            players.view.begin(Stage { round: count, is_retry, score }, round.position())?;
            let start = round.position().record().clone();
            let played = players.play(round);
            let moves = round.position().record().moves();
            // The game that it comes from has all its moves, and is saved already.
            if is_retry && played.is_err() && start.moves().starts_with(moves) {
                return played;
            }
            if let Some(outcome) = round.outcome().filter(|_| !is_retry) {
                score.add(outcome);
            }
            let told = self.conclude(Stage { round: count, is_retry, score }, round, players.view);
            Failure::first(played, told)?;
            self.interrupt.check()?;
            if moves.is_empty() {
                return Ok(());
            }
            let Some(kept) = players.view.review(&round.game())? else { return Ok(()) };
            round.rewind(kept);
            is_retry = true;
        }
    }

    /// Saves and prints a game, however it ended. If one of the two fails, the other is still done.
    fn conclude(
        &self,
        stage: Stage<'_>,
        round: &Round,
        view: &mut impl View,
    ) -> Result<(), Failure> {
        let (position, game) = (round.position(), &round.game());
        let result = format!("Result: {}.", round.result());
        if position.record().moves().is_empty() {
            return Ok(game
                .result()
                .map_or(Ok(()), |_| view.tell(Tone::Output, &format!("\n{result}")))?);
        }
        let (record, report) = (append::line(game), game.report());
        let receipt = self.autosave.finish(&record, view);
        // If the first two lines are empty or equal, the three lines tell a person nothing new.
        let is_idle = report.large == report.small && self.is_compact;
        let lines = if is_idle { String::new() } else { report.three_lines() };
        let printed = view.ended(stage, position, &result, &format!("{lines}Record:\n{record}"));
        let told = receipt?.map_or(Ok(()), |receipt| view.tell(Tone::Output, &receipt));
        Ok(printed.and(told)?)
    }
}
