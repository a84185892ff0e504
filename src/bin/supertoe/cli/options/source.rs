//! Finds the one game that was asked for in a file or a text, and remembers where it came from.

use anyhow::{Context, anyhow};
use supertoe::records::{Block, Entry, Reader, Reading, SkipReason, Warning};
use supertoe::report::Origin;
use supertoe::{Game, ParseError, Parser};

use crate::system::input;
use crate::system::terminal::prose::WORDING;
use crate::system::terminal::{Diagnostic, Failure};

/// The most warnings that are kept for one game and the entries around it.
const MAX_WARNINGS: usize = 100;

/// Which line to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineNumber {
    Number(u64),
    Last,
    /// Every line, as parts of one game.
    All,
}

impl LineNumber {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::Number(number)),
            _ if text.eq_ignore_ascii_case("last") => Ok(Self::Last),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err("expected a line's number, from 1, `last` or `all`"),
        }
    }
}

/// Where a game came from.
#[derive(Debug)]
pub struct Source {
    /// Empty for arguments.
    file: String,
    line: u64,
    /// The reasons to doubt that it was read as it was meant.
    pub warnings: Vec<String>,
    /// Whether the moves are on several lines, which may have been meant as several games.
    pub has_many_lines: bool,
}

type Loaded = Result<(Game<'static>, Source), Failure>;

impl Source {
    pub fn new(file: String) -> Self {
        Self { file, line: 1, warnings: Vec::new(), has_many_lines: false }
    }

    pub fn origin(&self) -> Origin<'_> {
        Origin::new(&self.file, self.line)
    }

    /// Parses an `entry`, which `may_be_several` games if it has many lines.
    pub fn parse_entry(
        mut self,
        entry: Entry<'_>,
        may_be_several: bool,
        parser: &Parser,
    ) -> Loaded {
        let Reading { line, game, warning, .. } = entry.parse(parser.clone());
        self.line = line;
        let game = game.map_err(|error| self.failure(&error, entry.text()))?;
        self.has_many_lines = may_be_several && has_many_lines(entry.text());
        self.warn(line, warning);
        Ok((game, self))
    }

    /// The failure for an `error` in a game's `text`.
    fn failure(&self, error: &ParseError, text: &[u8]) -> Failure {
        let mut diagnostic = Diagnostic::new(error, text, input::spoken(&self.file), self.line);
        let kinds = (error.is_stray_text() && !self.file.is_empty()).then(|| WORDING.kinds());
        let hints: Vec<_> =
            diagnostic.hint.into_iter().chain(self.warnings.clone()).chain(kinds).collect();
        diagnostic.hint = (!hints.is_empty()).then(|| hints.join("\n"));
        Failure::Malformed(Box::new(diagnostic))
    }

    /// Keeps the `warning` about the entry on this `line`, if there is one.
    fn warn(&mut self, line: u64, warning: Option<Warning>) {
        let warning = warning.filter(|_| self.warnings.len() < MAX_WARNINGS);
        let origin = Origin::new(&self.file, line);
        self.warnings.extend(warning.map(|warning| WORDING.warning(origin, warning)));
    }

    /// Parses the game on a file's `line`, or else its only game.
    pub fn parse_file(
        self,
        reader: Reader<'_>,
        line: Option<LineNumber>,
        parser: &Parser,
    ) -> Loaded {
        match line {
            None => self.parse_whole(reader.single(), true, parser),
            Some(LineNumber::All) => self.parse_whole(reader.whole(), false, parser),
            Some(line) => self.parse_line(reader, line, parser),
        }
    }

    /// Reads no further than it must.
    fn parse_line(mut self, mut reader: Reader<'_>, wanted: LineNumber, parser: &Parser) -> Loaded {
        let (mut latest, mut last_line) = (Block::default(), 0);
        while let Some(block) = reader.read().with_context(|| input::unreadable(&self.file))? {
            // A warning about the header matters to any game. One about a skipped row matters only
            // for `last`, since that row may have been meant as the last game.
            for entry in block.entries() {
                if let Some(skipped) = entry.skipped()
                    && (skipped.reason == SkipReason::Header || wanted == LineNumber::Last)
                {
                    self.warn(entry.line(), skipped.warning);
                }
            }
            let is_header = |entry: &Entry<'_>| {
                entry.skipped().is_some_and(|it| it.reason == SkipReason::Header)
            };
            let found = block
                .entries()
                .filter(|entry| wanted == LineNumber::Number(entry.line()) && !is_header(entry));
            let found: Vec<_> = found.collect();
            if found.iter().filter(|entry| !entry.is_blank()).count() > 1 {
                let note = "several games start on that line, and the first is taken; `supertoe convert` gives each a line";
                self.warnings.push(note.into());
            }
            if let Some(entry) = found.into_iter().min_by_key(Entry::is_blank) {
                return self.parse_entry(entry, false, parser);
            }
            last_line = block.entries().next_back().map_or(last_line, |entry| entry.line());
            if wanted == LineNumber::Last && block.entries().any(|entry| !entry.is_blank()) {
                latest.copy_from(block);
            }
        }
        match (wanted, latest.entries().rfind(|entry| !entry.is_blank())) {
            (LineNumber::Number(number), _) if reader.description().is_some() => {
                Err(anyhow!("no game starts on line {number}").into())
            }
            (LineNumber::Number(number), _) => {
                Err(anyhow!("there is no line {number}: the last is {last_line}").into())
            }
            (_, Some(entry)) => self.parse_entry(entry, false, parser),
            (_, None) => self.parse_entry(Entry::of_text(b""), false, parser),
        }
    }

    fn parse_whole(
        mut self,
        mut reader: Reader<'_>,
        may_be_several: bool,
        parser: &Parser,
    ) -> Loaded {
        let mut found = None;
        while let Some(block) = reader.read().with_context(|| input::unreadable(&self.file))? {
            for entry in block.entries() {
                if let Some(skipped) = entry.skipped() {
                    self.warn(entry.line(), skipped.warning);
                } else if found.is_some() {
                    let name = input::spoken(&self.file);
                    let remedy = "pick one with `--line N`, or judge all with `supertoe batch`";
                    return Err(anyhow!("{name} holds several games: {remedy}").into());
                } else {
                    let (game, source) =
                        self.parse_entry(entry, may_be_several && block.is_plain(), parser)?;
                    (found, self) = (Some(game), source);
                }
            }
        }
        match found {
            Some(game) => Ok((game, self)),
            None => self.parse_entry(Entry::of_text(b""), false, parser),
        }
    }
}

fn has_many_lines(text: &[u8]) -> bool {
    let lines = text.split(|byte| b"\n\r".contains(byte));
    let mut records = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    memchr::memchr2(b'\n', b'\r', text).is_some()
        && records.by_ref().filter(|record| !Parser::is_blank(record)).nth(1).is_some()
}
