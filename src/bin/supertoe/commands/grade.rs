//! `supertoe grade`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::ValueHint;
use supertoe::report::Origin;
use supertoe::{Variant, escape};

use crate::grade::report::{self, Format};
use crate::grade::{self, Conditions, Exam, Game};
use crate::options::reading::ReadingArgs;
use crate::options::{self, input};
use crate::process::Launcher;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::progress::{Progress, Unit};
use crate::terminal::prose::{counted, describe_fault};
use crate::terminal::signals::{self, Interrupt};

/// The most bytes of a game in `--cases`. Windows allows a command line little more.
const MAX_ARGUMENT: usize = 30_000;

#[derive(Debug, clap::Args)]
pub struct Grade {
    /// The programs to test: each a file, or a command in quotes such as "python3 game.py"
    #[arg(value_name = "COMMAND", required_unless_present = "list", value_hint = ValueHint::FilePath)]
    commands: Vec<OsString>,

    /// How long a program may take for one game
    #[arg(long, value_name = "T", default_value = "5s", value_parser = options::duration)]
    timeout: Duration,

    /// Make the exam's games from this seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// How many random games to add
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(..=100_000))]
    games: u32,

    /// Also test the games in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cases: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,

    /// Count the optional checks too
    #[arg(long)]
    strict: bool,

    /// How many programs to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// How to write the grades
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Print each check with its rule, its games and their answers, and run nothing
    #[arg(long, conflicts_with_all = ["commands", "format"])]
    list: bool,
}

impl Grade {
    pub fn run(&self, console: Console) -> Result<Exit, Failure> {
        let cases = self.cases.as_deref().map(|path| self.read_cases(path, console)).transpose()?;
        let exam =
            Exam::new(self.seed, self.games as usize, cases.unwrap_or_default(), self.strict);
        if self.list {
            console.say(report::list(&exam))?;
            return Ok(Exit::Done);
        }

        let interrupt = Interrupt::catch(signals::ENDINGS, signals::die_of_ctrl_c)?;
        let launcher = Launcher::new(interrupt.clone());
        let progress =
            Progress::new(Unit::Checks, Some((self.commands.len() * exam.sections.len()) as u64));
        let jobs = self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let conditions =
            Conditions { launcher: &launcher, timeout: self.timeout, jobs, progress: &progress };
        let grades = grade::run(&exam, &self.commands, &conditions);
        progress.clear();
        drop(launcher);

        if !grades.is_empty() {
            console.say(self.format.write(&grades)?)?;
        }
        let mut exit =
            if grades.iter().all(grade::Grade::has_passed) { Exit::Done } else { Exit::Failed };
        for (program, error) in
            grades.iter().filter_map(|grade| Some((&grade.program, grade.error.as_ref()?)))
        {
            console.error(escape::controls(&format!("can't start {program}: {error}")));
            exit = Exit::Trouble;
        }
        if interrupt.is_set() {
            console.note(format_args!(
                "interrupted, with {} of {} graded",
                grades.len(),
                self.commands.len()
            ));
            signals::die_of_ctrl_c();
            exit = Exit::Interrupted;
        }
        Ok(exit)
    }

    /// The nested games in a file, whose moves are taken by the `free` rules.
    fn read_cases(&self, path: &Path, console: Console) -> anyhow::Result<Vec<Game>> {
        let file = path.to_string_lossy();
        let mut parser = self.reading.parser(Variant::default())?;
        let stream = input::open(path).with_context(|| input::unreadable(&file))?;
        let (mut reader, mut games, mut flat) =
            (self.reading.reader(stream, &parser), Vec::new(), 0);
        while let Some(block) = reader.read().with_context(|| input::unreadable(&file))? {
            for entry in block.entries().filter(|entry| !entry.is_blank()) {
                let origin = Origin::new(&file, entry.line());
                let record = entry
                    .parse(&mut parser)
                    .record
                    .map_err(|error| anyhow!(describe_fault(origin, &error)))?;
                let bytes = record.moves().len() * (3 * record.depth() + 1);
                ensure!(
                    bytes <= MAX_ARGUMENT,
                    "{file}:{}: the game is too long for an argument",
                    origin.line
                );
                match record.variant().size() {
                    Some(_) => flat += 1,
                    None => games.push(Game::new(record.moves().to_vec())),
                }
            }
        }
        ensure!(!games.is_empty(), "{} has no nested games", input::spoken(&file));
        if flat > 0 {
            console.note(format_args!(
                "--cases: leaving out {} on a flat board",
                counted(flat, "game")
            ));
        }
        let open = games.iter().filter(|game| !game.is_fair()).count();
        if open > 0 && !self.strict {
            console.note(format_args!(
                "--cases: leaving out {} whose answer the format leaves open; --strict takes all",
                counted(open, "game")
            ));
        }
        Ok(games)
    }
}
