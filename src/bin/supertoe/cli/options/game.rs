//! The GAME that commands take: moves as arguments, stdin or a file, whole or one line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::ValueHint;
use supertoe::records::{Entry, FileKind};
use supertoe::{Game, Parser, escape};

use super::files::FileArgs;
use super::reading::{self, ReadingArgs};
use super::source::{LineNumber, Source};
use crate::system::input::{self, STDIN};
use crate::system::terminal::Failure;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub struct GameArgs {
    /// The game's moves, such as "NW.CC, NC.CC" or "3x3: 5 1 9", or - to read them from stdin
    #[arg(value_name = "MOVES", conflicts_with = "file", value_hint = ValueHint::Other)]
    moves: Vec<OsString>,

    /// Read the game from a file
    #[arg(long, value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Take only the game that starts on this line; `last` is the last game, and `all` reads every
    /// line as part of one
    #[arg(long, value_name = "N", value_parser = LineNumber::parse)]
    line: Option<LineNumber>,

    #[command(flatten)]
    pub reading: ReadingArgs,
}

impl GameArgs {
    /// The `moves` in one argument, with no options.
    pub fn of(moves: OsString) -> Self {
        Self { moves: vec![moves], ..Self::default() }
    }

    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.file.is_some() || self.line.is_some()
    }

    /// The first of the arguments that give the moves.
    pub fn first_word(&self) -> Option<&str> {
        self.moves.first()?.to_str()
    }

    /// The same arguments as the names of files of many games.
    pub fn into_files(self, whole_files: bool) -> FileArgs {
        let files = self.moves.into_iter().map(PathBuf::from).chain(self.file);
        FileArgs::new(files.collect(), self.reading, whole_files)
    }

    /// Reads and parses the game.
    pub fn load(&self, parser: &Parser) -> Result<(Game<'static>, Source), Failure> {
        let mut loaded = self.parse(parser);
        if let Err(Failure::Malformed(diagnostic)) = &mut loaded
            && let Some(name) = self.moves.first().filter(|name| looks_like_file(name.as_ref()))
        {
            let name = name.to_string_lossy();
            let name = escape::controls(&name);
            diagnostic.hint = Some(format!(
                "to read a file, use `--file {name}`, or `supertoe batch {name}` for one game a line"
            ));
        }
        loaded
    }

    fn parse(&self, parser: &Parser) -> Result<(Game<'static>, Source), Failure> {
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
                let (text, source) = (words.join(&b' '), Source::new(String::new()));
                let kind = self.reading.input_format.unwrap_or(FileKind::List);
                if kind == FileKind::List && self.line.is_none() {
                    return source.parse_entry(Entry::of_text(&text), true, parser);
                }
                // Arguments are not in the encoding of files.
                let mut reading = self.reading.clone();
                reading.encoding = None;
                let reader = reading.reader(&text[..], parser).kind(kind);
                return source.parse_file(reader, self.line, parser);
            }
        };
        let file = path.to_string_lossy();
        let stream = input::open(path).with_context(|| input::unreadable(&file))?;
        let (reader, source) = (self.reading.reader(stream, parser), Source::new(file.into()));
        source.parse_file(reader, self.line, parser)
    }
}

fn looks_like_file(path: &Path) -> bool {
    let usual = ["txt", "csv", "tsv", "log", "gz", "jsonl", "sgf", "psq"];
    let is_usual = |extension| usual.iter().any(|usual| extension == *usual);
    path.is_file() || path.extension().is_some_and(is_usual)
}
