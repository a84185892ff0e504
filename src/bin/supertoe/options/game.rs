//! The GAME that commands take: moves as arguments, stdin or a file, whole or one line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::ValueHint;
use supertoe::records::{self, Block, Blocks, Stream, Whole};
use supertoe::report::Origin;
use supertoe::{Parser, Record, escape};

use crate::terminal::diagnostic::Diagnostic;
use crate::terminal::failure::Failure;

/// The name that stands for stdin.
pub const STDIN: &str = "-";

/// Opens a file, or stdin.
pub fn open(path: &Path) -> io::Result<Stream> {
    Ok(if path.as_os_str() == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct GameArgs {
    /// The game's moves, such as "NW.CC, NC.CC" or "3x3: 5 1 9", or - to read them from stdin
    #[arg(value_name = "MOVES")]
    moves: Vec<OsString>,

    /// Read the game from a file
    #[arg(long, conflicts_with = "moves", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Take only this line, or with `last` the last that holds a record
    #[arg(long, value_name = "N", value_parser = LineNumber::parse)]
    line: Option<LineNumber>,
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

/// A game's text and where it came from.
#[derive(Debug)]
pub struct Source {
    pub record: Whole,
    /// Empty for arguments.
    file: String,
    line: u64,
}

impl GameArgs {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// The first of the arguments that give the moves.
    pub fn first_word(&self) -> Option<&str> {
        self.moves.first()?.to_str()
    }

    /// Reads and parses the game.
    pub fn load(&self, mut parser: Parser) -> Result<(Record, Source), Failure> {
        let source = self.read()?;
        let Err(error) = parser.parse(&source.record.text) else {
            return Ok((parser.into_record(), source));
        };
        let mut diagnostic =
            Diagnostic::new(&error, &source.record.text, spoken(&source.file), source.line);
        if let Some(name) = self.moves.first().filter(|name| looks_like_file(name.as_ref())) {
            let name = name.to_string_lossy();
            let name = escape::controls(&name);
            diagnostic.hint = Some(format!(
                "to read a file, use `--file {name}`, or `supertoe batch {name}` for one game a line"
            ));
        }
        Err(Failure::Malformed(Box::new(diagnostic)))
    }

    fn read(&self) -> anyhow::Result<Source> {
        let path = match (&self.file, &self.moves[..]) {
            (Some(path), _) => path,
            (None, []) => bail!("no game: give its moves, `-` for stdin, or `--file FILE`"),
            (None, [only]) if only == STDIN => Path::new(STDIN),
            (None, words) => {
                let words: Vec<_> = words.iter().map(|word| word.as_encoded_bytes()).collect();
                let text = words.join(&b' ');
                return match self.line {
                    Some(wanted) => pick(Box::new(Cursor::new(text)), wanted, String::new()),
                    None => Ok(Source {
                        record: Whole { text, ..Whole::default() },
                        file: String::new(),
                        line: 1,
                    }),
                };
            }
        };
        let file = path.to_string_lossy().into_owned();
        let stream = open(path).and_then(records::decode).with_context(|| unreadable(&file))?;
        if let Some(wanted) = self.line {
            return pick(stream, wanted, file);
        }
        let record = Whole::read(stream).with_context(|| unreadable(&file))?;
        Ok(Source { record, file, line: 1 })
    }
}

impl Source {
    pub fn origin(&self) -> Origin<'_> {
        let mut origin = Origin::new(&self.file, self.line);
        origin.label = self.record.label.as_deref();
        origin
    }
}

/// The start of the message for a file that can't be read.
pub fn unreadable(file: &str) -> String {
    format!("can't read {}", spoken(file))
}

/// A file's name as a sentence has it.
pub fn spoken(file: &str) -> &str {
    if file == STDIN { "stdin" } else { file }
}

/// Reads no further than the line that is chosen.
fn pick(stream: Stream, wanted: LineNumber, file: String) -> anyhow::Result<Source> {
    let (mut blocks, mut block) = (Blocks::new(stream, 64 << 10), Block::default());
    let mut source = Source { record: Whole::default(), file, line: 1 };
    let mut lines = 0;
    while blocks.read(&mut block).with_context(|| unreadable(&source.file))? {
        for line in block.lines() {
            lines = line.number;
            let is_numbered = wanted == LineNumber::Number(line.number);
            if is_numbered || wanted == LineNumber::Last && !line.is_blank() {
                (source.record, source.line) = (line.into(), line.number);
            }
            if is_numbered {
                return Ok(source);
            }
        }
    }
    match wanted {
        LineNumber::Number(number) => {
            Err(anyhow!("there is no line {number}: the last is {lines}"))
        }
        LineNumber::Last => Ok(source),
    }
}

fn looks_like_file(path: &Path) -> bool {
    let is_usual = |extension| ["txt", "csv", "tsv", "log"].iter().any(|usual| extension == *usual);
    path.is_file() || path.extension().is_some_and(is_usual)
}
