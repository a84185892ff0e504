//! Finds the one game that was asked for in a file or a text, and remembers where it came from.

use anyhow::{Context, anyhow};
use supertoe::records::{Block, Entry, Game, Reader, Warning};
use supertoe::report::Origin;
use supertoe::{Outcome, Parser};

use crate::system::input;
use crate::system::terminal::{Diagnostic, Failure};

/// Which line to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineNumber {
    Number(u64),
    Last,
}

impl LineNumber {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::Number(number)),
            _ if text.eq_ignore_ascii_case("last") => Ok(Self::Last),
            _ => Err("expected a line's number, from 1, or `last`"),
        }
    }
}

/// Where a game came from, and what else was written with it.
#[derive(Debug)]
pub struct Source {
    /// Empty for arguments.
    file: String,
    line: u64,
    label: Option<String>,
    stated: Option<Outcome>,
    pub warning: Option<Warning>,
    /// Whether the moves are on several lines, which may have been meant as several games.
    pub has_many_lines: bool,
}

impl Source {
    pub fn new(file: String) -> Self {
        Self { file, line: 1, label: None, stated: None, warning: None, has_many_lines: false }
    }

    pub fn origin(&self) -> Origin<'_> {
        let mut origin = Origin::new(&self.file, self.line);
        (origin.label, origin.stated) = (self.label.as_deref(), self.stated);
        origin
    }

    /// Keeps what was written with the `game` that was read from `text`. Fails if that is
    /// malformed.
    fn accept(mut self, game: Game<'_>, text: &[u8]) -> Result<Self, Failure> {
        if let Err(error) = game.record {
            let diagnostic = Diagnostic::new(&error, text, input::spoken(&self.file), self.line);
            return Err(Failure::Malformed(Box::new(diagnostic)));
        }
        self.label = game.label.map(String::from);
        (self.stated, self.warning) = (game.stated, game.warning);
        self.has_many_lines = has_many_lines(text);
        Ok(self)
    }

    /// Parses a text that is all moves.
    pub fn parse_text(self, text: &[u8], parser: &mut Parser) -> Result<Self, Failure> {
        self.accept(Game::parse(text, parser), text)
    }

    fn parse_entry(mut self, entry: Entry<'_>, parser: &mut Parser) -> Result<Self, Failure> {
        self.line = entry.line();
        self.accept(entry.parse(parser), entry.text())
    }

    /// Parses the game on the `wanted` line. Reads no further than it must.
    pub fn parse_line(
        self,
        mut reader: Reader<'_>,
        wanted: LineNumber,
        parser: &mut Parser,
    ) -> Result<Self, Failure> {
        let (mut latest, mut last_line) = (Block::default(), 0);
        while let Some(block) = reader.read().with_context(|| input::unreadable(&self.file))? {
            let found = block.entries().filter(|entry| wanted == LineNumber::Number(entry.line()));
            if let Some(entry) = found.min_by_key(Entry::is_blank) {
                return self.parse_entry(entry, parser);
            }
            last_line = block.entries().next_back().map_or(last_line, |entry| entry.line());
            if wanted == LineNumber::Last && block.entries().any(|entry| !entry.is_blank()) {
                latest.clone_from(block);
            }
        }
        match (wanted, latest.entries().rfind(|entry| !entry.is_blank())) {
            (LineNumber::Number(number), _) if reader.description().is_some() => {
                Err(anyhow!("no game starts on line {number}").into())
            }
            (LineNumber::Number(number), _) => {
                Err(anyhow!("there is no line {number}: the last is {last_line}").into())
            }
            (_, Some(entry)) => self.parse_entry(entry, parser),
            (_, None) => self.parse_text(b"", parser),
        }
    }

    /// Parses a file's only game.
    pub fn parse_whole(self, reader: Reader<'_>, parser: &mut Parser) -> Result<Self, Failure> {
        let (mut reader, file) = (reader.whole(), self.file.clone());
        let (mut source, mut is_found) = (self, false);
        while let Some(block) = reader.read().with_context(|| input::unreadable(&file))? {
            for entry in block.entries().filter(|entry| !entry.is_blank()) {
                if is_found {
                    let name = input::spoken(&file);
                    let remedy = "pick one with `--line N`, or judge all with `supertoe batch`";
                    return Err(anyhow!("{name} holds several games: {remedy}").into());
                }
                (source, is_found) = (source.parse_entry(entry, parser)?, true);
            }
        }
        if is_found { Ok(source) } else { source.parse_text(b"", parser) }
    }
}

fn has_many_lines(text: &[u8]) -> bool {
    let lines = text.split(|byte| b"\n\r".contains(byte));
    let mut records = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    memchr::memchr2(b'\n', b'\r', text).is_some()
        && records.by_ref().filter(|record| !Parser::is_blank(record)).nth(1).is_some()
}
