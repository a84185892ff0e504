//! What `read` finds in a file: games, faults and warnings.

use std::collections::VecDeque;
use std::mem::replace;

use supertoe::message::{self, counted};
use supertoe::records::{Block, Content, Shape, Warning, WarningKind};
use supertoe::report::Origin;
use supertoe::{BatchReferee, escape};

use crate::errors::WORDING;
use crate::game::PyGame;

pub enum Finding {
    Game(PyGame),
    /// A message, with its line and column.
    Fault(String, (u64, usize)),
    Warning(String),
}

/// What has been read of a file and not yet handed out, in order. A warning comes before its game, so
/// no game is lost where warnings are errors.
#[derive(Default)]
pub struct Findings {
    pub file: String,
    pub queue: VecDeque<Finding>,
    /// Whether a malformed game gets only a warning.
    is_lenient: bool,
    has_entries: bool,
    warnings: usize,
    has_warned_of_encoding: bool,
    shape: Shape,
}

impl Findings {
    pub fn new(file: String, is_lenient: bool) -> Self {
        Self { file, is_lenient, ..Self::default() }
    }

    /// Adds the games, the faults and the warnings of the next `block`.
    pub fn add(&mut self, block: &Block, referee: &mut BatchReferee) {
        self.shape.extend(Shape::of(block));
        for entry in block.entries() {
            let line = entry.line();
            let reading = match entry.read(referee) {
                Content::Game(reading) => reading,
                Content::Skipped(skipped) => {
                    skipped.warning.inspect(|&warning| self.doubt(line, warning));
                    continue;
                }
            };
            reading.warning.inspect(|&warning| self.doubt(line, warning));
            let origin = Origin::new(&self.file, line);
            let is_first = !replace(&mut self.has_entries, true);
            match &reading.game {
                Ok(game) => {
                    if let Some(note) = message::contradiction(origin, game) {
                        self.warn(note);
                    }
                    self.shape.add(entry.text(), game.result().is_some());
                    self.queue.push_back(Finding::Game(PyGame::new(line, game)));
                }
                Err(error) => {
                    let mut message = WORDING.fault(origin, error);
                    if is_first && error.is_stray_text() {
                        message = format!("{message}; {}", WORDING.kinds());
                    }
                    self.shape.add(entry.text(), false);
                    let at = (line + error.line() as u64 - 1, error.column());
                    if self.is_lenient {
                        self.warn(message);
                    } else {
                        self.queue.push_back(Finding::Fault(message, at));
                    }
                }
            }
        }
    }

    fn doubt(&mut self, line: u64, warning: Warning) {
        if warning.kind != WarningKind::NotUtf8 || !replace(&mut self.has_warned_of_encoding, true)
        {
            self.warn(WORDING.warning(Origin::new(&self.file, line), warning));
        }
    }

    /// Python keeps every warning that it has shown, so those past the limit are only counted.
    fn warn(&mut self, message: String) {
        self.warnings += 1;
        if self.warnings <= message::LIMIT {
            self.queue.push_back(Finding::Warning(message));
        }
    }

    /// Adds what there is to say of the whole file.
    pub fn finish(&mut self) {
        let file = escape::controls(&self.file);
        let untold = self.warnings.saturating_sub(message::LIMIT);
        let notes = [
            (untold > 0).then(|| format!("{file}: and {}", counted(untold, "more such warning"))),
            self.shape.looks_like_one_game().then(|| {
                let remedy = "`whole_files=True` reads it as one";
                format!("{file} looks like one game over several lines; {remedy}")
            }),
        ];
        self.queue.extend(notes.into_iter().flatten().map(Finding::Warning));
    }
}
