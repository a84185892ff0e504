//! The rounds of a match, one after another.

use std::sync::Arc;
use std::time::Duration;

use supertoe::opponent::{Builtin, Limits};
use supertoe::{Game, Notation, Outcome, Position, Tags};

use super::round::Players;
use super::save::Autosave;
use super::score::Score;
use super::setup::Plan;
use super::view::{Stage, Tone, View};
use crate::arena::protocol::TimeControl;
use crate::system::archive;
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
        let (&Self { time, notation, ref autosave, .. }, mut position) = (self, plan.start);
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
        let players = &mut Players {
            computer,
            seats: &plan.seats,
            adviser,
            limits,
            notation,
            autosave,
            view,
        };

        let rounds = plan.rounds.get();
        let played = (1..=rounds).try_for_each(|number| {
            self.play_round((number, rounds), &mut position, &mut score, players)?;
            position.rewind(0);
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
        round: (u32, u32),
        position: &mut Position,
        score: &mut Score,
        players: &mut Players<'_, impl View>,
    ) -> Result<(), Failure> {
        let mut is_retry = false;
        loop {
            players.view.begin(Stage { round, is_retry, score }, position)?;
            let start = position.record().clone();
            // A game that was over before it was opened is not these players'.
            let tags =
                if position.outcome().is_some() { Tags::default() } else { score.seats.tags() };
            let ending = players.play(position);
            // The game that it comes from has all its moves, and is saved already.
            if is_retry && ending.is_err() && start.moves().starts_with(position.record().moves()) {
                return ending.map(drop);
            }
            let outcome = ending.as_ref().ok().copied().or(position.outcome());
            if let Some(outcome) = outcome.filter(|_| !is_retry) {
                score.add(outcome);
            }
            let has_resigned = outcome != position.outcome();
            let tags = if has_resigned { tags.resigned(position.turn()) } else { tags };
            let game = Game::of_position(position, tags);
            let told =
                self.conclude(Stage { round, is_retry, score }, position, &game, players.view);
            Failure::first(ending.map(drop), told)?;
            self.interrupt.check()?;
            if position.record().moves().is_empty() {
                return Ok(());
            }
            let Some(kept) = players.view.review(&game)? else { return Ok(()) };
            position.rewind(kept);
            is_retry = true;
        }
    }

    /// Saves and prints a game, however it ended. If one of the two fails, the other is still done.
    fn conclude(
        &self,
        stage: Stage<'_>,
        position: &Position,
        game: &Game<'_>,
        view: &mut impl View,
    ) -> Result<(), Failure> {
        let result = match game.result() {
            Some(Outcome::Won(player)) if position.outcome().is_none() => {
                format!("{} wins by resignation", stage.score.name(player))
            }
            Some(Outcome::Won(player)) => format!("{} wins", stage.score.name(player)),
            Some(Outcome::Drawn) => "a draw".into(),
            None => "unfinished".into(),
        };
        let result = format!("Result: {result}.");
        if position.record().moves().is_empty() {
            return Ok(game
                .result()
                .map_or(Ok(()), |_| view.tell(Tone::Output, &format!("\n{result}")))?);
        }
        let (record, report) = (archive::line(game), game.report());
        let receipt = self.autosave.finish(&record, view);
        // If the first two lines are empty or equal, the three lines tell a person nothing new.
        let is_idle = report.large == report.small && self.is_compact;
        let lines = if is_idle { String::new() } else { report.three_lines() };
        let printed = view.ended(stage, position, &result, &format!("{lines}Record:\n{record}"));
        let told = receipt?.map_or(Ok(()), |receipt| view.tell(Tone::Output, &receipt));
        Ok(printed.and(told)?)
    }
}
