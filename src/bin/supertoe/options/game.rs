//! The GAME that commands take: moves as arguments, stdin or a file, whole or one line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::ValueHint;
use supertoe::records::{Block, Entry, Game, Reader, Warning};
use supertoe::report::Origin;
use supertoe::{Outcome, Parser, Record, escape};

use super::input::{self, STDIN};
use super::reading::{self, ReadingArgs};
use crate::terminal::diagnostic::Diagnostic;
use crate::terminal::failure::Failure;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct GameArgs {
    /// The game's moves, such as "NW.CC, NC.CC" or "3x3: 5 1 9", or - to read them from stdin
    #[arg(value_name = "MOVES", conflicts_with = "file", value_hint = ValueHint::Other)]
    moves: Vec<OsString>,

    /// Read the game from a file
    #[arg(long, value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Take only the game that starts on this line, or with `last` the last game
    #[arg(long, value_name = "N", value_parser = LineNumber::parse)]
    line: Option<LineNumber>,

    #[command(flatten)]
    pub reading: ReadingArgs,
}

/// Which line to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LineNumber {
    Number(u64),
    Last,
}

impl LineNumber {
    fn parse(text: &str) -> Result<Self, &'static str> {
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
    pub fn origin(&self) -> Origin<'_> {
        let mut origin = Origin::new(&self.file, self.line);
        (origin.label, origin.stated) = (self.label.as_deref(), self.stated);
        origin
    }

    /// Takes in the `game` that was read from `text`.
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
    fn parse_text(self, text: &[u8], parser: &mut Parser) -> Result<Self, Failure> {
        self.accept(Game::parse(text, parser), text)
    }

    fn parse_entry(mut self, entry: Entry<'_>, parser: &mut Parser) -> Result<Self, Failure> {
        self.line = entry.line();
        self.accept(entry.parse(parser), entry.text())
    }

    /// Parses the game on the `wanted` line. Reads no further than it must.
    fn parse_line(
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
    fn parse_whole(self, reader: Reader<'_>, parser: &mut Parser) -> Result<Self, Failure> {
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

impl GameArgs {
    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.file.is_some() || self.line.is_some()
    }

    /// The first of the arguments that give the moves.
    pub fn first_word(&self) -> Option<&str> {
        self.moves.first()?.to_str()
    }

    /// Reads and parses the game.
    pub fn load(&self, mut parser: Parser) -> Result<(Record, Source), Failure> {
        let mut loaded = self.parse(&mut parser);
        if let Err(Failure::Malformed(diagnostic)) = &mut loaded
            && let Some(name) = self.moves.first().filter(|name| looks_like_file(name.as_ref()))
        {
            let name = name.to_string_lossy();
            let name = escape::controls(&name);
            diagnostic.hint = Some(format!(
                "to read a file, use `--file {name}`, or `supertoe batch {name}` for one game a line"
            ));
        }
        loaded.map(|source| (parser.into_record(), source))
    }

    fn parse(&self, parser: &mut Parser) -> Result<Source, Failure> {
        let mut source = Source {
            file: String::new(),
            line: 1,
            label: None,
            stated: None,
            warning: None,
            has_many_lines: false,
        };
        let path = match (&self.file, &self.moves[..]) {
            (Some(path), _) => path,
            (None, []) => {
                return Err(
                    anyhow!("no game: give its moves, `-` for stdin, or `--file FILE`").into()
                );
            }
            (None, [only]) if only == STDIN => Path::new(STDIN),
            (None, words) => {
                let words: Vec<_> = words.iter().map(reading::unshielded).collect();
                let text = words.join(&b' ');
                return match self.line {
                    Some(line) => source.parse_line(Reader::new(&text[..]).plain(), line, parser),
                    None => source.parse_text(&text, parser),
                };
            }
        };
        source.file = path.to_string_lossy().into_owned();
        let stream = input::open(path).with_context(|| input::unreadable(&source.file))?;
        let reader = self.reading.reader(stream, parser);
        match self.line {
            Some(line) => source.parse_line(reader, line, parser),
            None => source.parse_whole(reader, parser),
        }
    }
}

fn has_many_lines(text: &[u8]) -> bool {
    let lines = text.split(|byte| b"\n\r".contains(byte));
    let mut records = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    memchr::memchr2(b'\n', b'\r', text).is_some()
        && records.by_ref().filter(|record| !Parser::is_blank(record)).nth(1).is_some()
}

fn looks_like_file(path: &Path) -> bool {
    let usual = ["txt", "csv", "tsv", "log", "gz", "jsonl", "sgf", "psq"];
    let is_usual = |extension| usual.iter().any(|usual| extension == *usual);
    path.is_file() || path.extension().is_some_and(is_usual)
}
