//! A match at the terminal: its questions, its rounds and its score.

mod action;
mod board;
mod halt;
mod prompt;
mod review;
mod round;
mod save;
mod score;
mod setup;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process;
use std::sync::Arc;
use std::time::Duration;

use supertoe::opponent::{Builtin, Limits};
use supertoe::{Notation, Outcome, Player, Position};

use crate::options::reading;
use crate::process::{Launcher, Log};
use crate::protocol::TimeControl;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::signals::{self, Interrupt};
use crate::terminal::streams::Mode;
use halt::Halt;
use prompt::Prompt;
use round::Seats;
use save::Saver;
use score::Score;
use setup::Plan;
pub use setup::{Options, Rival};

/// The time for the computer's moves and for hints, unless `--time` gives another.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// By how much another program may overrun its time. A person is more patient than a tournament.
const MARGIN: Duration = Duration::from_secs(5);

/// What a match needs that is never asked for.
pub struct Session<'a> {
    /// The computer's side, if it plays.
    pub side: Player,
    pub seed: u64,
    pub limits: Limits,
    /// How moves are typed and told.
    pub notation: Notation,
    pub save: Option<&'a Path>,
    pub console: Console,
}

impl Session<'_> {
    /// Asks for what `options` leave open, and plays the match.
    pub fn run(mut self, options: Options) -> Result<(), Failure> {
        let saver = self.save.map(Saver::open).transpose()?;
        let mode = Mode::current();
        let interrupt = Interrupt::catch(signals::ENDINGS, move || {
            mode.restore();
            process::exit(Exit::Interrupted as i32);
        })?;
        self.limits.stop = Some(interrupt.flag());
        let launcher = Arc::new(Launcher::new(interrupt.clone()));
        let prompt = &mut Prompt::new(self.console, interrupt)?;
        let plan = options.settle(prompt, self.console);
        match plan.and_then(|plan| self.play(plan, saver, &launcher, prompt)) {
            Ok(()) | Err(Halt::Quit) => Ok(()),
            Err(Halt::Failed(failure)) => Err(failure),
        }
    }

    fn play(
        &self,
        plan: Plan,
        mut saver: Option<Saver<'_>>,
        launcher: &Arc<Launcher>,
        prompt: &mut Prompt,
    ) -> Result<(), Halt> {
        let (Plan { rival, start: mut position, rounds }, console) = (plan, self.console);
        let notation = self.notation;
        reading::check(notation, &position)?;
        let computer = match rival {
            Rival::Human => None,
            Rival::Computer(computer) => {
                let time = self.limits.time.unwrap_or(DEFAULT_TIME);
                let mut seat =
                    computer.seat(TimeControl { time, margin: MARGIN }, launcher, Log::default());
                seat.seed(self.seed);
                Some((self.side, seat))
            }
        };
        let mut score = Score::new(computer.as_ref().map(|&(side, _)| side));
        let adviser = Builtin::default().create(self.seed);
        let is_compact = io::stdout().is_terminal();
        let mut seats =
            Seats { computer, adviser, limits: &self.limits, notation, console, is_compact };

        let played = (1..=rounds.get()).try_for_each(|round| {
            let [x, o] = [Player::X, Player::O].map(|player| score.name(player));
            if round > 1 {
                console.say(format_args!("\nScore so far: {}.", score.tally()))?;
            }
            console.say(format_args!("\nRound {round} of {rounds}: {x} against {o}."))?;
            if round == 1 {
                console.say(action::introduction(notation, &position))?;
            }
            let ending = seats.play(&mut position, prompt);
            let outcome = ending.as_ref().ok().copied().or(position.outcome());
            if let Some(outcome) = outcome {
                score.add(outcome);
            }
            let told = self.conclude(&position, outcome, &score, saver.as_mut());
            Halt::after(ending.map(drop), told)?;
            prompt.check_interrupt()?;
            if prompt.is_terminal() && !position.record().moves().is_empty() {
                review::offer(&position, &self.limits, prompt, console)?;
            }
            position.rewind(0);
            Ok(())
        });
        let scored = if score.is_empty() { Ok(()) } else { console.say(format_args!("\n{score}")) };
        Halt::after(played, scored.map_err(Failure::from))
    }

    /// Saves and prints a round, however it ended and even if only one of the two works.
    fn conclude(
        &self,
        position: &Position,
        outcome: Option<Outcome>,
        score: &Score,
        saver: Option<&mut Saver<'_>>,
    ) -> Result<(), Failure> {
        let (mut record, console) = (position.record().to_string(), self.console);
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
            return Ok(
                outcome.map_or(Ok(()), |_| console.say(format_args!("\nResult: {result}.")))?
            );
        }
        let receipt = saver.map(|saver| saver.append(&record, save::REPLAY, console));
        let report = position.report();
        // The first two lines are then empty or the same, and tell a person nothing.
        let is_idle = report.large == report.small && io::stdout().is_terminal();
        let lines = if is_idle { String::new() } else { report.three_lines() };
        let printed = console.say(format_args!("\nResult: {result}.\n{lines}Record:\n{record}"));
        let told = receipt.transpose()?.map_or(Ok(()), |receipt| console.say(receipt));
        Ok(printed.and(told)?)
    }
}
