//! `supertoe analyze`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use anyhow::Context;
use supertoe::{Notation, Variant};

use super::each::{Analyst, Intake, Results, Wanted};
use super::run::{DEFAULT_MS, DEFAULT_SEED, run};
use super::summary::Summary;
use super::{json, text};
use crate::cli::options::{self, Empty, GameArgs, LimitArgs, TextOrJson, TopArgs, start};
use crate::system::jobs;
use crate::system::signals::{self, Interrupt};
use crate::system::terminal::prose::{check_notation, move_name};
use crate::system::terminal::{Console, Exit, Failure, Progress, StdoutError, Unit, console};

#[derive(Debug, clap::Args)]
#[command(mut_arg("moves", or_files))]
pub struct AnalyzeArgs {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    limits: LimitArgs<DEFAULT_MS>,

    #[command(flatten)]
    top: TopArgs,

    /// Decides among equally good moves
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// The notation to write moves in
    #[arg(long, value_name = "N", default_value_t, value_parser = options::notation())]
    to: Notation,

    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// Analyse every game of some files, which are read as by `batch` [default: stdin]
    #[arg(long, conflicts_with = "line")]
    each: bool,

    /// With --each, print each player's losses and worst moves in place of the verdicts
    #[arg(long, requires = "each", conflicts_with = "top")]
    summary: bool,

    /// Leave the first N moves of each game out of the summary, such as a match's openings
    #[arg(long, value_name = "N", requires = "summary")]
    skip: Option<usize>,

    /// With --each, read each file as one game
    #[arg(long, requires = "each")]
    whole_files: bool,

    /// With --each, the most games to analyse at once [default: one for each core]
    #[arg(long, value_name = "N", requires = "each")]
    threads: Option<NonZeroUsize>,
}

/// Adds to the help of `moves` that they may be files.
fn or_files(moves: clap::Arg) -> clap::Arg {
    let help = moves.get_help().map(|help| format!("{help}; with --each, files"));
    moves.help(help.unwrap_or_default())
}

impl AnalyzeArgs {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        if self.each {
            return self.run_on_files(variant, console);
        }
        let game = start::position(&self.game, Empty::Never, variant, console)?;
        check_notation(self.to, &game)?;
        let limits = self.top.within(self.limits.limits());
        let analysis = run(&game, &limits, self.seed, &Progress::new(Unit::Positions, None))?;
        let (name, with_candidates) =
            (&|square| move_name(self.to, &game, square), limits.candidates.is_some());
        match self.format {
            TextOrJson::Text => console.out(text::report(&analysis, name))?,
            TextOrJson::Json => {
                console::print_json(json::rows(&game, &analysis, None, with_candidates, name))?;
            }
        }
        Ok(Exit::Done)
    }

    fn run_on_files(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let wanted = match self.format {
            _ if self.summary => Wanted::Summary(self.skip.unwrap_or(0)),
            TextOrJson::Text => Wanted::Text,
            TextOrJson::Json => Wanted::Json,
        };
        let files = self.game.into_files(self.whole_files);
        let parser = files.reading.parser(variant)?;
        let mut progress = Progress::new(Unit::Games, None);
        if progress.can_show() {
            progress = Progress::new(Unit::Games, files.count_games(&parser));
        }
        // Verdicts are printed as they come, so only a summary needs saving from Ctrl-C.
        let catch = || Interrupt::catch(signals::CTRL_C, signals::die_of_ctrl_c);
        let stop = self.summary.then(catch).transpose()?.unwrap_or_default();
        let limits = self.top.within(self.limits.limits()).stop_when(stop.flag());
        let analyst = Analyst { limits, seed: self.seed, notation: self.to, wanted };

        let mut intake = Intake::new(parser.clone(), self.to);
        let mut printer = Printer::new(&progress);
        let read = jobs::pipeline(
            self.threads.map_or(usize::MAX, NonZeroUsize::get).min(jobs::cores()),
            |job| analyst.work(&job),
            |results| _ = stop.flag().fetch_or(!printer.take(results), Ordering::Relaxed),
            |submit| {
                files.read_in_order(parser, console, &progress, |block, file, messages| {
                    let entries = block.all_entries().take_while(|_| !stop.is_set());
                    entries.filter_map(|entry| intake.job(entry, file, messages)).for_each(submit);
                    let stopped = StdoutError(io::ErrorKind::Interrupted.into());
                    if stop.is_set() { Err(stopped) } else { Ok(()) }
                })
            },
        );
        progress.clear();
        let read = read.context("can't start a thread")?;
        printer.finish(wanted, self.format, console)?;
        if let Some(note) = intake.note_on_labels().filter(|_| self.summary) {
            console.note(note);
        }
        if stop.is_set() {
            console.note("interrupted: this summary is partial, for the games analysed so far");
            signals::die_of_ctrl_c();
            return Ok(Exit::Interrupted);
        }
        Ok(read?.max(if intake.has_faults { Exit::Failed } else { Exit::Done }))
    }
}

/// Prints the games' results in turn, or adds them up.
struct Printer<'a> {
    progress: &'a Progress,
    summary: Summary,
    has_games: bool,
    written: Result<(), StdoutError>,
}

impl<'a> Printer<'a> {
    fn new(progress: &'a Progress) -> Self {
        Self { progress, summary: Summary::default(), has_games: false, written: Ok(()) }
    }

    /// Returns whether all has been written so far.
    fn take(&mut self, results: io::Result<Results>) -> bool {
        if self.written.is_ok() {
            self.written = results.map_err(StdoutError).and_then(|results| self.print(results));
        }
        self.written.is_ok()
    }

    fn print(
        &mut self,
        Results { output, summary, is_analysed }: Results,
    ) -> Result<(), StdoutError> {
        self.summary.add(summary);
        self.has_games |= is_analysed;
        self.progress.advance(is_analysed.into());
        let print = || console::print(&output);
        if io::stdout().is_terminal() { self.progress.suspend(print) } else { print() }
    }

    fn finish(
        self,
        wanted: Wanted,
        format: TextOrJson,
        console: Console,
    ) -> Result<(), StdoutError> {
        self.written?;
        match (wanted, format) {
            (_, TextOrJson::Text) if !self.has_games => {
                console.note("no game was analysed");
            }
            (Wanted::Summary(_), TextOrJson::Text) => console.out(self.summary.text())?,
            (Wanted::Summary(_), TextOrJson::Json) => console::print_json(self.summary.objects())?,
            (Wanted::Text, _) => console.out(text::KEY)?,
            (Wanted::Json, _) => {}
        }
        Ok(())
    }
}
