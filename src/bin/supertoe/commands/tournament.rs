//! `supertoe match`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::ValueHint;
use supertoe::{Position, Variant};

use crate::archive::Archive;
use crate::contestant::Contestant;
use crate::options::reading::ReadingArgs;
use crate::options::{self, TextOrJson, start};
use crate::process::{Launcher, Log};
use crate::protocol::TimeControl;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::signals::{self, Interrupt};
use crate::tournament::{self, Entrant, Entry, Openings, Plan, Sprt, report};

#[derive(Debug, clap::Args)]
pub struct Match {
    /// The players: each [NAME=]OPPONENT or [NAME=]PROTOCOL:COMMAND, as in "mine=codingame:./bot"
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    #[arg(value_parser = |text: &str| Entry::parse(text).map_err(|error| format!("{error:#}")))]
    players: Vec<Entry>,

    /// How many games every two players play: an even number
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = even_count)]
    games: u32,

    /// The time for a move, or one for each player
    #[arg(long, value_name = "T[,T...]", default_value = "100ms", value_delimiter = ',')]
    #[arg(value_parser = options::duration)]
    time: Vec<Duration>,

    /// By how much a program may overrun its time
    #[arg(long, value_name = "T", default_value = "50ms", value_parser = options::duration)]
    margin: Duration,

    /// Start the games from those in this file, in order
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,

    /// Start the games with this many random moves
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    random_plies: Option<usize>,

    /// Make the same openings and random choices as any other run with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Stop once it is clear which of these leads in Elo the first player has, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// How many games to play at once [default: one for every two cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Append each game to this file, as one line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Append all that is said to and by the programs to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    log: Option<PathBuf>,

    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    reading: ReadingArgs,
}

fn even_count(text: &str) -> Result<u32, &'static str> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0 && count.is_multiple_of(2));
    count.ok_or("expected an even number from 2, since each opening is played from both sides")
}

impl Match {
    pub fn run(&self, variant: Option<Variant>, console: Console) -> Result<Exit, Failure> {
        let plan = self.plan(variant, console)?;
        signals::survive_file_size_limit()?;
        let archive = self.save.as_deref().map(Archive::open).transpose()?;
        let unwritable = |path: &PathBuf| format!("can't write to {}", path.display());
        let log = self.log.as_ref().map(|path| Log::open(path).with_context(|| unwritable(path)));
        let log = log.transpose()?.unwrap_or_default();

        let interrupt = Interrupt::catch(signals::ENDINGS, signals::die_of_ctrl_c)?;
        let launcher = Arc::new(Launcher::new(interrupt.clone()));
        let (results, ending) = tournament::run(&plan, archive, &launcher, &log, console);
        drop(launcher);

        if let Some(note) = results.repeats.note() {
            console.note(note);
        }
        if results.games() > 0 {
            console.say(match self.format {
                TextOrJson::Text => report::text(&plan, &results),
                TextOrJson::Json => report::json(&plan, &results),
            })?;
        }
        ending?;
        if let Some((path, error)) = self.log.as_ref().zip(log.error()) {
            return Err(anyhow!("{}: {error}", unwritable(path)).into());
        }
        if interrupt.is_set() {
            let (played, planned) = (results.games(), plan.games());
            console.note(format_args!("interrupted, with {played} of {planned} games played"));
            signals::die_of_ctrl_c();
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }

    fn plan(&self, variant: Option<Variant>, console: Console) -> Result<Plan, Failure> {
        let contestants = self.players.iter().map(|entry| &entry.contestant);
        let variant = variant.or(Contestant::usual_variant(contestants.clone()));
        let empty = start::empty_board(variant.unwrap_or(Variant::ULTIMATE), self.reading.depth)?;
        contestants.into_iter().try_for_each(|contestant| contestant.check(&empty))?;
        if self.sprt.is_some() && self.players.len() != 2 {
            return Err(anyhow!("--sprt compares two players").into());
        }
        let (rounds, seed) =
            (u64::from(self.games / 2), self.seed.unwrap_or_else(options::draw_seed));
        let (entrants, openings) = (self.entrants()?, self.openings(empty, rounds, console)?);
        Ok(Plan { entrants, openings, rounds, seed, sprt: self.sprt, jobs: self.jobs(console) })
    }

    fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        let (players, times) = (self.players.len(), self.time.len());
        ensure!(times == 1 || times == players, "--time has {times} times for {players} players");
        let controls =
            self.time.iter().cycle().map(|&time| TimeControl { time, margin: self.margin });
        Entrant::enter(&self.players, controls)
    }

    fn openings(
        &self,
        empty: Position,
        rounds: u64,
        console: Console,
    ) -> Result<Openings, Failure> {
        match &self.openings {
            Some(path) => Openings::read(path, &self.reading, &empty, rounds, console),
            None => Ok(Openings::random(empty, self.random_plies.unwrap_or(0))?),
        }
    }

    /// Two threads of one core slow each other, and a program's pipes need a thread too.
    fn jobs(&self, console: Console) -> usize {
        let fair = thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        let jobs = self.jobs.map_or(fair, NonZeroUsize::get);
        if jobs > fair {
            console.warning(format_args!(
                "with more than --jobs {fair} on this machine, players may take time from each other"
            ));
        }
        jobs
    }
}
