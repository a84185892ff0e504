//! The work of `analyze --each`: it reads a file's games as jobs, and does each job on its own.
//!
//! Every game gets a fresh search, so its verdicts depend on no other game and on no thread.

use std::io;

use supertoe::opponent::{Builtin, Limits};
use supertoe::records::{Content, Entry};
use supertoe::report::{Format, Origin, Writer};
use supertoe::{Notation, Outcome, ParseError, Parser, Position, Record, Referee, escape};

use super::summary::{self, Summary};
use super::{json, run, text};
use crate::system::terminal::prose::{
    check_notation, counted, describe_contradiction, describe_rejection, move_name, place,
};
use crate::system::terminal::{Messages, Progress};

/// An entry of a file, with what its report will need.
pub struct Job {
    /// Its number among all the games that were read, from 1.
    number: u64,
    file: String,
    line: u64,
    label: Option<String>,
    stated: Option<Outcome>,
    record: Result<Record, ParseError>,
}

/// Turns entries into jobs, and has the messages about them written.
pub struct Intake {
    parser: Parser,
    referee: Referee,
    notation: Notation,
    count: u64,
    /// How many games have a label that names no players, and the place of the first.
    nameless: Option<(usize, String)>,
    /// Whether a game was malformed, or could not be analysed.
    pub has_faults: bool,
}

impl Intake {
    /// An intake of the games whose moves can be written in `notation`.
    pub fn new(parser: Parser, notation: Notation) -> Self {
        Self {
            parser,
            referee: Referee::new(),
            notation,
            count: 0,
            nameless: None,
            has_faults: false,
        }
    }

    pub fn job(&mut self, entry: Entry<'_>, file: &str, messages: &mut Messages) -> Option<Job> {
        let mut origin = Origin::new(file, entry.line());
        let game = match entry.read(&mut self.parser) {
            Content::Game(game) => game,
            Content::Skipped(skipped) => {
                messages.warning(origin, skipped.warning);
                return None;
            }
        };
        (origin.stated, self.count) = (game.stated, self.count + 1);
        messages.warning(origin, game.warning);
        let (label, record) = (game.label.map(String::from), game.record.cloned());
        match &record {
            Ok(record) => {
                messages.game();
                if let Err(error) = self.check(record) {
                    messages.add(|| format!("{}: {error:#}", place(origin, (1, 1))));
                    self.has_faults = true;
                    return None;
                }
                self.note_moves(record, entry, origin, messages);
                if label.as_deref().is_some_and(|label| summary::players(label).is_none()) {
                    self.nameless.get_or_insert_with(|| (0, place(origin, (1, 1)))).0 += 1;
                }
            }
            Err(error) => {
                messages.fault(origin, error);
                self.has_faults = true;
            }
        }
        let Origin { line, stated, .. } = origin;
        Some(Job { number: self.count, file: file.into(), line, label, stated, record })
    }

    /// What a summary must say of the labels that it could not use.
    pub fn note_on_labels(&self) -> Option<String> {
        let (count, first) = self.nameless.as_ref()?;
        let games = counted(*count, "game");
        Some(format!(
            "X and O stand for the players of {games} whose label is not `A v B`, first at {first}"
        ))
    }

    fn check(&self, record: &Record) -> anyhow::Result<()> {
        let empty = Position::new(record.variant(), record.depth())?;
        run::check(Builtin::default(), &empty)?;
        check_notation(self.notation, &empty)
    }

    /// Says which moves get no row because they are rejected, and whether the stated result is wrong.
    fn note_moves(
        &mut self,
        record: &Record,
        entry: Entry<'_>,
        origin: Origin<'_>,
        messages: &mut Messages,
    ) {
        let report = self.referee.judge(record);
        if let [first, others @ ..] = &report.rejected[..] {
            messages.add(|| {
                let start = entry.locate(&self.parser, first.number as usize).unwrap_or((1, 1));
                let others = match others.len() {
                    0 => String::new(),
                    count => format!(", and {} after it", counted(count, "more rejected move")),
                };
                format!("{}: {}{others}", place(origin, start), describe_rejection(first))
            });
        }
        if let Some(message) = describe_contradiction(origin, report) {
            messages.add(|| message);
        }
    }
}

/// What is wanted of each game.
#[derive(Clone, Copy)]
pub enum Wanted {
    Text,
    Json,
    /// Its part of the summary, without the moves of an opening of this length.
    Summary(usize),
}

/// What came of a job.
#[derive(Default)]
pub struct Results {
    pub output: Vec<u8>,
    pub summary: Summary,
    pub is_analysed: bool,
}

pub struct Analyst {
    pub limits: Limits,
    pub seed: u64,
    pub notation: Notation,
    pub wanted: Wanted,
}

impl Analyst {
    /// Does a job. Nothing comes of it if the search is stopped.
    pub fn work(&self, job: &Job) -> io::Result<Results> {
        let (mut origin, mut results) = (Origin::new(&job.file, job.line), Results::default());
        (origin.label, origin.stated) = (job.label.as_deref(), job.stated);
        let heading = || {
            let label = origin.label.map(|label| format!("  {}", escape::controls(label)));
            format!(
                "{}:{}{}",
                escape::controls(origin.file),
                origin.line,
                label.unwrap_or_default()
            )
        };
        let game = match (&job.record, self.wanted) {
            (Ok(record), _) => Position::from(record),
            (Err(error), Wanted::Json) => {
                let mut writer = Writer::new(Format::JSON, &mut results.output);
                writer.invalid(origin, error).and_then(|()| writer.flush())?;
                drop(writer);
                return Ok(results);
            }
            (Err(_), Wanted::Text) => {
                return Ok(Results {
                    output: format!("{}\ninvalid\n\n", heading()).into(),
                    ..results
                });
            }
            (Err(_), Wanted::Summary(_)) => return Ok(results),
        };
        let Ok(analysis) = run::run(&game, &self.limits, self.seed, &Progress::default()) else {
            return Ok(results);
        };
        let name = &|square| move_name(self.notation, &game, square);
        match self.wanted {
            Wanted::Text => {
                let (table, end) =
                    (text::table(&analysis, name), text::conclusion(&analysis, name));
                results.output = format!("{}\n{table}{end}\n\n", heading()).into();
            }
            Wanted::Json => {
                let with_candidates = self.limits.candidates.is_some();
                json::rows(&game, &analysis, Some((job.number, origin)), with_candidates, name)
                    .try_for_each(|row| escape::json_line(&row, &mut results.output))?;
            }
            Wanted::Summary(opening) => {
                results.summary = Summary::of(&analysis, (job.number, origin), opening, name);
            }
        }
        Ok(Results { is_analysed: true, ..results })
    }
}
