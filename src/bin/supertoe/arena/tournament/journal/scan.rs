//! One pass over a file, in search of the games of a match.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use supertoe::records::{Content, Entry, Reader};
use supertoe::report::Origin;
use supertoe::{Parser, Position};

use super::identity::{Comment, Identity};
use crate::arena::protocol::Cause;
use crate::arena::tournament::game::FinishedGame;
use crate::arena::tournament::plan::Plan;
use crate::arena::tournament::results::Results;
use crate::system::signals::Interrupt;
use crate::system::terminal::prose::{counted, place};
use crate::system::{archive, input, text};

/// Why a saved game of this match is not counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Spoiled,
    Repeated,
    Unplanned,
    /// It may not be of this match at all.
    Unnumbered,
}

/// What a file holds, beside the games that count.
#[derive(Default)]
pub struct Findings {
    /// Whether any comment is of this match.
    pub has_match: bool,
    /// The error for a file that has only the games of others.
    pub other_match: Option<String>,
    /// The line of each game that does not count.
    pub left_out: Vec<(u64, Fault)>,
    pub ends_spoiled: bool,
}

impl Findings {
    /// One for each kind of fault.
    pub fn warnings(&self, file: &str) -> Vec<String> {
        let reasons = [
            (Fault::Spoiled, "not as the match saved it"),
            (Fault::Repeated, "saved twice"),
            (Fault::Unplanned, "beyond --games"),
            (Fault::Unnumbered, "without the comment of a match"),
        ];
        let warning = |(fault, reason)| {
            let mut lines = self.left_out.iter().filter(|(_, each)| *each == fault);
            let first = place(Origin::new(file, lines.next()?.0), (1, 1));
            Some(format!(
                "left out {} {reason}, first at {first}",
                counted(1 + lines.count(), "game")
            ))
        };
        reasons.into_iter().filter_map(warning).collect()
    }
}

pub struct Scan<'a> {
    plan: &'a Plan,
    identity: &'a Identity,
    file: &'a str,
    results: &'a mut Results,
    parser: Parser,
    /// Those in the last header of another match.
    other_settings: Option<String>,
    /// The number of the game that the next line should hold.
    expected: Option<u64>,
    /// Whether it should hold a game of another match.
    expects_other: bool,
    found: Findings,
}

impl<'a> Scan<'a> {
    pub fn new(
        plan: &'a Plan,
        identity: &'a Identity,
        file: &'a str,
        results: &'a mut Results,
    ) -> Self {
        let (parser, found) = (Parser::new(plan.empty.variant()), Findings::default());
        let (other_settings, expected, expects_other) = Default::default();
        Self {
            plan,
            identity,
            file,
            results,
            parser,
            other_settings,
            expected,
            expects_other,
            found,
        }
    }

    /// Counts the games at `path` in the results. A missing file has none.
    pub fn read(mut self, path: &Path) -> anyhow::Result<Findings> {
        let unreadable = || input::unreadable(self.file);
        let mut reader = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(self.found),
            opened => Reader::new(opened.with_context(unreadable)?).plain(),
        };
        while let Some(block) = reader.read().with_context(unreadable)? {
            block.all_entries().try_for_each(|entry| self.line(entry))?;
        }
        Ok(self.found)
    }

    fn line(&mut self, entry: Entry<'_>) -> anyhow::Result<()> {
        self.found.ends_spoiled = false;
        let is_game = !entry.is_blank() || archive::label_without_moves(entry.text()).is_some();
        if let Some(comment) = self.identity.read(&text::decode(entry.text())) {
            (self.expected, self.expects_other) = (None, matches!(comment, Comment::Other));
            match comment {
                Comment::OwnHeader => self.found.has_match = true,
                Comment::OwnGame(number) => {
                    (self.found.has_match, self.expected) = (true, Some(number));
                }
                Comment::OtherHeader(settings) => self.other_settings = Some(settings.into()),
                Comment::Other => {}
            }
        } else if let Some(number) = self.expected.take_if(|_| is_game) {
            if let Some(fault) = self.count(number, entry)? {
                self.found.left_out.push((entry.line(), fault));
                self.found.ends_spoiled = fault == Fault::Spoiled;
            }
        } else if is_game && !self.found.has_match {
            self.found.other_match = Some(self.describe_other());
        } else if is_game && !std::mem::take(&mut self.expects_other) {
            self.found.left_out.push((entry.line(), Fault::Unnumbered));
        }
        Ok(())
    }

    /// Counts the game in `entry`, or says why not.
    fn count(&mut self, number: u64, entry: Entry<'_>) -> anyhow::Result<Option<Fault>> {
        let Some(game) = self.parse(number, entry) else { return Ok(Some(Fault::Spoiled)) };
        if number > self.plan.games() {
            return Ok(Some(Fault::Unplanned));
        }
        let (round, moves) = (game.fixture.round, game.position.record().moves());
        self.plan.openings.restore(round, &game.position);
        ensure!(
            moves.starts_with(self.plan.opening(round, &Interrupt::default())?.record().moves()),
            "{}: game {number} is of another match: it has another opening",
            place(Origin::new(self.file, entry.line()), (1, 1))
        );
        Ok((!self.results.restore(&game)).then_some(Fault::Repeated))
    }

    /// The game in `entry`, if that is all of a line that this match could have saved for it.
    fn parse(&mut self, number: u64, entry: Entry<'_>) -> Option<FinishedGame> {
        let (position, label) = match entry.read(&mut self.parser) {
            Content::Game(game) => (Position::from(game.record.ok()?), game.label?.into_owned()),
            Content::Skipped(_) => {
                (self.plan.empty.clone(), archive::label_without_moves(entry.text())?)
            }
        };
        let forfeit = match position.outcome() {
            Some(_) => None,
            None => Some(Cause::LIST.into_iter().find(|cause| label.ends_with(cause.name()))?),
        };
        let game = FinishedGame { fixture: self.plan.fixture(number), position, forfeit };
        (label == game.label(self.plan)).then_some(game)
    }

    fn describe_other(&self) -> String {
        let other = self.other_settings.as_deref();
        let ending = match other.and_then(|other| self.identity.difference(other)) {
            Some((theirs, ours)) => format!("which has `{theirs}` where this one has `{ours}`"),
            None => "or of one without --seed".into(),
        };
        format!("the games in {} are of another match, {ending}", self.file)
    }
}
