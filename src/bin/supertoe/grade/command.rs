//! `supertoe grade`.

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::ValueHint;
use supertoe::{Variant, escape};

use super::cases;
use super::exam::Exam;
use super::game::TestGame;
use super::marking::MarkingArgs;
use super::report::{feedback, gradescope, json, junit, list, text, tsv};
use super::result::Grade;
use super::run::Conditions;
use super::submission::{Mishap, Submission};
use super::syllabus::Syllabus;
use crate::cli::options::{self, ReadingArgs};
use crate::system::jobs;
use crate::system::process::{Launcher, Template};
use crate::system::signals::{self, Interrupt};
use crate::system::terminal::prose::counted;
use crate::system::terminal::{Console, Exit, Failure, Progress, Unit, console};

const CLASS: &str = "A class";
const GAMES: &str = "The exam's games";

#[derive(Debug, clap::Args)]
#[command(mut_arg("notation", |it| it.help("How the moves of --cases are written").help_heading(GAMES)))]
#[command(mut_arg("depth", |it| {
    it.help("The depth of --cases, if no move shows it [default: 2]").help_heading(GAMES)
}))]
pub struct GradeArgs {
    /// The programs to test: each a file, or a command in quotes such as "python3 game.py". With
    /// --run, the submissions: files or folders
    #[arg(value_name = "COMMAND", required_unless_present = "list", value_hint = ValueHint::AnyPath)]
    commands: Vec<OsString>,

    /// How long a program may take for one game
    #[arg(long, value_name = "T", default_value = "5s", value_parser = options::duration)]
    timeout: Duration,

    /// How many programs to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// How to write the grades
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Print each check with its rule, its games and their answers, and run nothing
    #[arg(long, conflicts_with_all = ["commands", "run", "feedback"])]
    list: bool,

    /// The command that starts a submission, with {} for its path, such as "python3 {}/game.py"
    #[arg(long, value_name = "TEMPLATE", value_parser = Template::parse, help_heading = CLASS)]
    run: Option<Template>,

    /// The command that builds a submission first, such as "make -C {}"
    #[arg(long, value_name = "TEMPLATE", value_parser = Template::parse, requires = "run", help_heading = CLASS)]
    build: Option<Template>,

    /// How long one build may take
    #[arg(long, value_name = "T", default_value = "2m", value_parser = options::duration, requires = "build", help_heading = CLASS)]
    build_timeout: Duration,

    /// Also write each program's report to a file of its own in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = CLASS)]
    feedback: Option<PathBuf>,

    #[command(flatten)]
    marking: MarkingArgs,

    /// Make the exam's games from this seed
    #[arg(long, value_name = "S", default_value_t = 1, help_heading = GAMES)]
    seed: u64,

    /// How many random games to add
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(..=100_000), help_heading = GAMES)]
    games: u32,

    /// Also test the games in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = GAMES)]
    cases: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Tsv,
    Junit,
    Gradescope,
}

impl GradeArgs {
    pub fn run(&self, console: Console) -> Result<Exit, Failure> {
        let syllabus = self.marking.syllabus();
        let cases = self.cases.as_deref().map(|path| self.read_cases(path, &syllabus, console));
        let exam =
            Exam::new(self.seed, self.games as usize, cases.transpose()?.as_deref(), syllabus);
        self.marking.review(&exam, console)?;
        if self.list {
            match self.format {
                Format::Text => console.out(list::text(&exam))?,
                Format::Json => console::print_json(list::objects(&exam))?,
                _ => return Err(anyhow!("--list writes only text or json").into()),
            }
            return Ok(Exit::Done);
        }
        self.prepare()?;

        let interrupt = Interrupt::catch(signals::ENDINGS, signals::die_of_ctrl_c)?;
        let grades = self.grade(&exam, &Launcher::new(interrupt.clone()));
        let exit = self.report(&grades, console);
        if interrupt.is_set() {
            let (done, all) = (grades.len(), self.commands.len());
            console.note(format_args!("interrupted, with {done} of {all} graded"));
            signals::die_of_ctrl_c();
        }
        Ok(exit)
    }

    /// Finds what would make the grades useless, before any time is spent on them.
    fn prepare(&self) -> anyhow::Result<()> {
        let is_one = self.commands.len() == 1;
        ensure!(
            is_one || self.format != Format::Gradescope,
            "--format gradescope is for one program"
        );
        ensure!(
            is_one || self.run.as_ref().is_none_or(Template::has_hole),
            "--run has no {{}} for a submission's path, so all would get the same program's grade"
        );
        let Some(folder) = &self.feedback else { return Ok(()) };
        fs::create_dir_all(folder)
            .with_context(|| format!("can't make the folder {}", folder.display()))
    }

    fn grade(&self, exam: &Exam, launcher: &Launcher) -> Vec<Grade> {
        let submission = |argument: &OsString| Submission::new(argument, self.run.as_ref());
        let mut submissions: Vec<_> = self.commands.iter().map(submission).collect();
        if let Some(template) = &self.build {
            // One at a time and before any exam, so that a build makes nothing else run out of time.
            let progress =
                Progress::new(Unit::Builds, Some(submissions.len() as u64)).shown_at_once();
            for (submission, path) in submissions.iter_mut().zip(&self.commands) {
                progress.describe(|| escape::controls(&submission.name).into());
                submission.build(&template.fill(path.as_ref()), launcher, self.build_timeout);
                if launcher.interrupt().is_set() {
                    progress.clear();
                    return Vec::new();
                }
                progress.advance(1);
            }
            progress.clear();
        }
        let checks = submissions.len() * exam.taken().count();
        let progress = Progress::new(Unit::Checks, Some(checks as u64));
        let jobs = self.jobs.map_or_else(jobs::cores, NonZeroUsize::get);
        let conditions = Conditions { launcher, timeout: self.timeout, jobs, progress: &progress };
        let grades = exam.grade(&submissions, &conditions);
        progress.clear();
        grades
    }

    fn report(&self, grades: &[Grade], console: Console) -> Exit {
        let unwritten = self.feedback.iter().flat_map(|folder| feedback::write(grades, folder));
        let unstarted = grades.iter().filter_map(|grade| match &grade.mishap {
            Some(Mishap::Start(error)) => Some(anyhow!("can't start {}: {error}", grade.program)),
            _ => None,
        });
        let errors: Vec<_> = unstarted.chain(unwritten).map(Failure::from).collect();
        let failures = errors.into_iter().chain(self.print(grades, console).err());
        // A reader of stdout that goes away turns no failure into a pass.
        let exit = if grades.iter().all(Grade::has_passed) { Exit::Done } else { Exit::Failed };
        failures.map(|failure| failure.report(console)).fold(exit, Exit::max)
    }

    fn print(&self, grades: &[Grade], console: Console) -> Result<(), Failure> {
        match self.format {
            _ if grades.is_empty() => {}
            Format::Text => console.out(text::write(grades))?,
            Format::Json => console::print_json(grades.iter().map(json::object))?,
            Format::Tsv => console::print(&tsv::write(grades))?,
            Format::Junit => console.out(junit::write(grades)?)?,
            Format::Gradescope => console::print_json(grades.iter().map(gradescope::results))?,
        }
        Ok(())
    }

    /// Reads the games of `--cases`, and notes those that the exam leaves out.
    fn read_cases(
        &self,
        path: &Path,
        syllabus: &Syllabus,
        console: Console,
    ) -> anyhow::Result<Vec<TestGame>> {
        let games = self.reading.games(path, Variant::default(), console)?;
        let (games, flat) = cases::select(&path.to_string_lossy(), games)?;
        if flat > 0 {
            let games = counted(flat, "game");
            console.note(format_args!("--cases: leaving out {games} on a flat board"));
        }
        let (binding, open): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| cases::is_binding(game, syllabus));
        if !open.is_empty() {
            console.note(format_args!(
                "--cases: leaving out {} whose answer the format leaves open; --strict takes all",
                counted(open.len(), "game")
            ));
        }
        Ok(binding)
    }
}
