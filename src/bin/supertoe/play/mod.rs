//! A match at the terminal: its questions, its rounds and its score.

mod halt;
mod prompt;
mod review;
mod round;
mod save;
mod score;
mod setup;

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
        let mut seats = Seats { computer, adviser, limits: &self.limits, notation, console };

        let played = (1..=rounds.get()).try_for_each(|round| {
            let [x, o] = [Player::X, Player::O].map(|player| score.name(player));
            console.say(format_args!("\nRound {round} of {rounds}: {x} against {o}."))?;
            if round == 1 {
                console.say(round::introduction(notation, &position))?;
            }
            let halted = seats.play(&mut position, prompt);
            position.outcome().into_iter().for_each(|outcome| score.add(outcome));
            self.conclude(&position, &score, saver.as_mut(), halted)?;
            prompt.check_interrupt()?;
            if prompt.is_terminal() {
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
        score: &Score,
        saver: Option<&mut Saver<'_>>,
        halted: Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (record, console) = (position.record(), self.console);
        if record.moves().is_empty() {
            return halted;
        }
        let receipt = saver.map(|saver| saver.append(record, console));
        let result = match position.outcome() {
            Some(Outcome::Won(player)) => format!("{} wins", score.name(player)),
            Some(Outcome::Drawn) => "a draw".into(),
            None => "unfinished".into(),
        };
        let lines = position.report().three_lines();
        let printed = console.say(format_args!("\nResult: {result}.\n{lines}Record:\n{record}"));
        let told = receipt.transpose()?.map_or(Ok(()), |receipt| console.say(receipt));
        Halt::after(halted, printed.and(told).map_err(Failure::from))
    }
}
