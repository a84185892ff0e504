//! `supertoe play`.

mod prompt;
mod review;
mod round;
mod save;
mod score;
mod setup;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::ValueHint;
use supertoe::{Outcome, Player, Position, Variant};

use super::computer::{Computer, Settings};
use super::console::Console;
use super::failure::{Exit, Failure};
use super::game::GameArgs;
use super::options;
use super::start::{self, Empty};
use crate::report::three_lines;
use prompt::Prompt;
use round::Table;
use score::Score;
use setup::{Plan, Rival, Wishes};

#[derive(Debug, clap::Args)]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,

    /// The depth of an empty nested board [default: 2]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,

    /// Who to play against [default: strong]
    #[arg(long, value_name = "O", value_enum)]
    opponent: Option<Rival>,

    /// How many games to play [default: 1]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,

    /// Play O, and let the computer start
    #[arg(long)]
    second: bool,

    /// How long the computer thinks, such as 100ms or 2s [default: 1s]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time: Option<Duration>,

    /// Make the same random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Append each round to this file, as one line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
}

/// Why a match ends before its last round does.
enum Halt {
    /// The person said so, or the input ended.
    Quit,
    Failed(Failure),
}

impl Halt {
    /// The end of a stretch of play and of the words `written` after it: the first failure if
    /// there is one, even if the person quit.
    fn after(played: Result<(), Self>, written: Result<(), Failure>) -> Result<(), Self> {
        match played {
            Err(Self::Failed(_)) => played,
            _ => written.map_err(Self::Failed).and(played),
        }
    }
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Play {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let names_board = self.game.is_given() || variant.is_some() || self.depth.is_some();
        let start = || {
            start::position(
                &self.game,
                Empty::NoGame,
                variant.unwrap_or_default(),
                self.depth,
                console,
            )
        };
        let wishes = Wishes {
            rival: self.opponent,
            start: names_board.then(start).transpose()?,
            rounds: self.rounds,
        };
        self.save.as_deref().map(save::check).transpose()?;

        let seed = self.seed.unwrap_or_else(options::draw_seed);
        let settings = Settings { seed, time: self.time, ..Settings::default() };
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&settings.interrupted))
            .context("can't catch Ctrl-C")?;
        let mut prompt = Prompt::new(console, Arc::clone(&settings.interrupted))?;
        let ended = wishes
            .settle(&mut prompt, console)
            .and_then(|plan| self.play(plan, &settings, &mut prompt, console));
        match ended {
            Ok(()) | Err(Halt::Quit) => Ok(Exit::Done),
            Err(Halt::Failed(failure)) => Err(failure),
        }
    }

    fn play(
        &self,
        plan: Plan,
        settings: &Settings,
        prompt: &mut Prompt,
        console: Console,
    ) -> Result<(), Halt> {
        let Plan { rival, start: mut position, rounds } = plan;
        let side = if self.second { Player::X } else { Player::O };
        let computer = match rival {
            Rival::Human => None,
            Rival::Computer(computer) => Some((side, computer.create(settings))),
        };
        let mut score = Score::new(computer.as_ref().map(|&(side, _)| side));
        let mut table = Table { computer, adviser: Computer::default().create(settings), console };

        let played = (1..=rounds.get()).try_for_each(|round| {
            let [x, o] = [Player::X, Player::O].map(|player| score.name(player));
            console.say(format_args!("\nRound {round} of {rounds}: {x} against {o}."))?;
            if round == 1 {
                console.say(round::introduction(&position))?;
            }
            let halted = table.play(&mut position, prompt);
            position.outcome().into_iter().for_each(|outcome| score.add(outcome));
            self.conclude(&position, &score, halted, console)?;
            if prompt.is_terminal() {
                review::offer(&position, settings, prompt, console)?;
            }
            position.rewind(0);
            Ok(())
        });
        let scored = if score.is_empty() { Ok(()) } else { console.say(format_args!("\n{score}")) };
        Halt::after(played, scored)
    }

    /// Saves and prints a round, however it ended and even if only one of the two works.
    fn conclude(
        &self,
        position: &Position,
        score: &Score,
        halted: Result<(), Halt>,
        console: Console,
    ) -> Result<(), Halt> {
        let record = position.record();
        if record.moves().is_empty() {
            return halted;
        }
        let saved = self.save.as_deref().map(|path| save::append(path, record));
        let result = match position.outcome() {
            Some(Outcome::Won(player)) => format!("{} wins", score.name(player)),
            Some(Outcome::Drawn) => "a draw".into(),
            None => "unfinished".into(),
        };
        let lines = three_lines(&supertoe::judge(record));
        let printed = console.say(format_args!("\nResult: {result}.\n{lines}Record:\n{record}"));
        let told = saved.transpose()?.map_or(Ok(()), |receipt| console.say(receipt));
        Halt::after(halted, printed.and(told))
    }
}
