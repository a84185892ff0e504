//! The work of `analyze --each`: it reads a file's games as jobs, and writes what comes of each.
//!
//! Every game gets a fresh search, so its verdicts depend on no other game and on no thread.

use std::io::{self, Write};

use supertoe::analysis::{Analysis, Summary};
use supertoe::message::{counted, place};
use supertoe::opponent::{Builtin, Limits};
use supertoe::records::Entry;
use supertoe::report::{Format, Origin, Writer};
use supertoe::{
    BatchReferee, Game, Notation, ParseError, Parser, Position, Record, caption, escape, json,
};

use super::run;
use crate::system::terminal::Messages;
use crate::system::terminal::prose::Occurrences;

/// An entry longer than this is not queued, since many such labels would take too much memory.
const LARGE_ENTRY: usize = 16 << 10;

/// An entry of a file, with what its report will need.
pub struct Job {
    /// Its number among all the games that were read, from 1.
    number: u64,
    file: String,
    line: u64,
    /// The game without its rejected moves.
    game: Result<Game<'static>, ParseError>,
    pub is_large: bool,
}

/// Turns entries into jobs, and has the messages about them written.
pub struct Intake {
    referee: BatchReferee,
    /// A parser that holds no game, to find a move with.
    settings: Parser,
    notation: Notation,
    count: u64,
    /// The games that have a label but no players.
    nameless: Occurrences,
    /// Whether a game was malformed, or could not be analysed.
    pub has_faults: bool,
}

impl Intake {
    /// An intake of the games whose moves can be written in `notation`.
    pub fn new(parser: Parser, notation: Notation) -> Self {
        Self {
            referee: BatchReferee::new(parser.clone()),
            settings: parser,
            notation,
            count: 0,
            nameless: Occurrences::default(),
            has_faults: false,
        }
    }

    pub fn job(&mut self, entry: Entry<'_>, file: &str, messages: &mut Messages) -> Option<Job> {
        let origin = Origin::new(file, entry.line());
        let content = entry.read(&mut self.referee);
        let read = messages.about(origin, &content)?;
        self.count += 1;
        self.has_faults |= read.is_err();
        if let Ok(game) = read {
            if let Err(error) = check(game.record(), self.notation) {
                messages.add(|| format!("{}: {error:#}", place(origin, (1, 1))));
                self.has_faults = true;
                return None;
            }
            if let [first, others @ ..] = &game.report().rejected[..] {
                messages.add(|| {
                    let start =
                        entry.locate(&self.settings, first.number as usize).unwrap_or((1, 1));
                    let others = match others.len() {
                        0 => String::new(),
                        count => format!(", and {} after it", counted(count, "more rejected move")),
                    };
                    format!("{}: {first}{others}", place(origin, start))
                });
            }
            if game.tags().label().is_some() && game.players().is_none() {
                self.nameless.add(origin);
            }
        }
        let game = read.as_ref().map(|game| game.opening(usize::MAX).into_owned());
        Some(Job {
            number: self.count,
            file: file.into(),
            line: origin.line,
            game: game.map_err(ParseError::clone),
            is_large: entry.text().len() > LARGE_ENTRY,
        })
    }

    /// A note on the labels from which a summary could not take the players' names.
    pub fn note_on_labels(&self) -> Option<String> {
        let (games, first) = self.nameless.games()?;
        Some(format!(
            "X and O stand for the players of {games} whose label is not `A v B`, first at {first}"
        ))
    }
}

/// Checks that the game of a `record` can be searched, and written in `notation`.
fn check(record: &Record, notation: Notation) -> anyhow::Result<()> {
    let empty = Position::new(record.variant(), record.depth())?;
    run::check(Builtin::default(), &empty)?;
    Ok(notation.check(&record.grid())?)
}

/// What is wanted of each game.
#[derive(Clone, Copy)]
pub enum Wanted {
    Text,
    Json,
    /// Its part of the summary, without the moves of an opening of this length.
    Summary(usize),
}

pub struct Analyst {
    pub limits: Limits,
    pub seed: u64,
    pub notation: Notation,
    pub wanted: Wanted,
}

impl Analyst {
    /// Does a job. Nothing comes of it if its game is malformed, or if the search is stopped.
    pub fn work(&self, job: &Job) -> Option<Analysis> {
        let position = Position::from(job.game.as_ref().ok()?.record());
        run::search(&position, &self.limits, self.seed, || {}).ok()
    }

    /// Writes what came of a `job` to `out`, or adds it to the `summary`.
    pub fn report(
        &self,
        job: &Job,
        analysis: Option<&Analysis>,
        summary: &mut Summary,
        mut out: impl Write,
    ) -> io::Result<()> {
        let origin = Origin::new(&job.file, job.line);
        let title = |label: Option<&str>| {
            let label =
                label.map(|label| format!("  {}", caption::title(label))).unwrap_or_default();
            format!("{}:{}{label}", escape::controls(origin.file), origin.line)
        };
        let (game, analysis) = match (&job.game, analysis, self.wanted) {
            (Ok(game), Some(analysis), _) => (game, analysis),
            (Err(error), _, Wanted::Json) => {
                let mut writer = Writer::new(Format::JSON, out);
                return writer.invalid(origin, error).and_then(|()| writer.flush());
            }
            (Err(error), _, Wanted::Text) => {
                return writeln!(out, "{}\ninvalid\n", title(error.label()));
            }
            _ => return Ok(()),
        };
        match self.wanted {
            Wanted::Text => {
                let (table, end) =
                    (analysis.table(self.notation), analysis.conclusion(self.notation));
                let ending = caption::ending(game).map(|it| it + "\n").unwrap_or_default();
                writeln!(out, "{}\n{table}{end}\n{ending}", title(game.tags().label()))
            }
            Wanted::Json => {
                let with_candidates = self.limits.candidates.is_some();
                let source = Some((job.number, origin));
                json::rows(game, analysis, source, self.notation, with_candidates)
                    .try_for_each(|row| escape::json_line(&row, &mut out))
            }
            Wanted::Summary(opening) => {
                summary.add(game, analysis, (job.number, origin), opening, self.notation);
                Ok(())
            }
        }
    }
}
