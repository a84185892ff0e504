//! The rounds of a match, one after another.

use std::sync::Arc;
use std::time::Duration;

use supertoe::opponent::{Builtin, Limits};
use supertoe::{Notation, Outcome, Player, Position};

use super::round::Players;
use super::save::{self, Saver};
use super::score::Score;
use super::screen::Screen;
use super::setup::Plan;
use super::{action, review};
use crate::arena::protocol::TimeControl;
use crate::system::process::{Launcher, Log};
use crate::system::terminal::Failure;
use crate::system::terminal::prose::check_notation;

/// By how much another program may overrun its time. A person is more patient than a tournament.
const MARGIN: Duration = Duration::from_secs(5);

/// The settings of a match that only the options give, and no question.
pub struct Session<'a> {
    /// The computer's side, if it plays.
    pub side: Player,
    pub seed: u64,
    /// The time for the computer's moves and for hints.
    pub time: Duration,
    /// How moves are typed and told.
    pub notation: Notation,
    pub saver: Option<Saver<'a>>,
    /// Whether stdout is a terminal. The output then leaves out pictures and lines that add
    /// nothing.
    pub is_compact: bool,
}

impl Session<'_> {
    pub fn play(
        &mut self,
        Plan { opponent, start: mut position, rounds }: Plan,
        launcher: &Arc<Launcher>,
        screen: &mut Screen,
    ) -> Result<(), Failure> {
        let Self { time, notation, is_compact, .. } = *self;
        check_notation(notation, &position)?;
        let limits = &Limits::new().time(time).stop_when(launcher.interrupt().flag());
        let computer = opponent.0.map(|computer| {
            let control =
                TimeControl { time: Some(time), margin: MARGIN, ..TimeControl::default() };
            let mut player = computer.start(control, launcher, Log::default());
            player.seed(self.seed);
            (self.side, player)
        });
        let mut score = Score::new(computer.as_ref().map(|&(side, _)| side));
        let adviser = Builtin::default().create(self.seed);
        let mut players = Players { computer, adviser, limits, notation, screen, is_compact };

        let played = (1..=rounds.get()).try_for_each(|round| {
            let [x, o] = [Player::X, Player::O].map(|player| score.name(player));
            if round > 1 {
                players.screen.out(format_args!("\nScore so far: {}.", score.tally()))?;
            }
            players.screen.out(format_args!("\nRound {round} of {rounds}: {x} against {o}."))?;
            if round == 1 {
                players.screen.out(action::introduction(notation, &position))?;
            }
            let ending = players.play(&mut position);
            let outcome = ending.as_ref().ok().copied().or(position.outcome());
            if let Some(outcome) = outcome {
                score.add(outcome);
            }
            let told = self.conclude(&position, outcome, &score, players.screen);
            first_failure(ending.map(drop), told)?;
            players.screen.check_interrupt()?;
            if players.screen.is_terminal() && !position.record().moves().is_empty() {
                review::offer(&position, limits, players.screen)?;
            }
            position.rewind(0);
            Ok(())
        });
        let scored = if score.is_empty() { Ok(()) } else { screen.out(format_args!("\n{score}")) };
        first_failure(played, scored.map_err(Failure::from))
    }

    /// Saves and prints a round, however it ended. If one of the two fails, the other is still
    /// done.
    fn conclude(
        &mut self,
        position: &Position,
        outcome: Option<Outcome>,
        score: &Score,
        screen: &Screen,
    ) -> Result<(), Failure> {
        let mut record = position.record().to_string();
        let result = match outcome {
            Some(Outcome::Won(player)) if position.outcome().is_none() => {
                record = format!("{record} # {} resigns", player.other());
                format!("{} wins by resignation", score.name(player))
            }
            Some(Outcome::Won(player)) => format!("{} wins", score.name(player)),
            Some(Outcome::Drawn) => "a draw".into(),
            None => "unfinished".into(),
        };
        if position.record().moves().is_empty() {
            return Ok(outcome.map_or(Ok(()), |_| screen.out(format_args!("\nResult: {result}.")))?);
        }
        let receipt = self.saver.as_mut().map(|saver| saver.append(&record, save::REPLAY, screen));
        let report = position.report();
        // If the first two lines are empty or equal, the three lines tell a person nothing new.
        let is_idle = report.large == report.small && self.is_compact;
        let lines = if is_idle { String::new() } else { report.three_lines() };
        let printed = screen.out(format_args!("\nResult: {result}.\n{lines}Record:\n{record}"));
        let told = receipt.transpose()?.map_or(Ok(()), |receipt| screen.out(receipt));
        Ok(printed.and(told)?)
    }
}

/// The earlier failure of the play and of writing its result. A failure to write outranks quitting.
fn first_failure(played: Result<(), Failure>, written: Result<(), Failure>) -> Result<(), Failure> {
    if matches!(played, Err(Failure::Quit)) { written.and(played) } else { played.and(written) }
}
