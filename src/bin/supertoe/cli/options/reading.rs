//! How moves are written, and where a file has them.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow};
use clap::ValueHint;
use supertoe::records::{Encoding, FileKind, Reader, Reading, Warning, WarningKind};
use supertoe::report::Origin;
use supertoe::{Game, GameOptions, Notation, Parser, USUAL_DEPTH, Variant};

use super::values;
use crate::system::input;
use crate::system::terminal::Console;
use crate::system::terminal::prose::WORDING;

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct ReadingArgs {
    /// How moves are written [default: standard]
    #[arg(long, value_name = "N", value_parser = values::one_of(Notation::LIST))]
    notation: Option<Notation>,

    /// The depth of a nested board, where no move shows it [default: 2]
    #[arg(long, value_name = "D")]
    pub depth: Option<usize>,

    /// The column of a table that holds the moves [default: moves or record]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// The kind of file [default: told by its first lines]
    #[arg(long, value_name = "KIND", value_parser = values::one_of(FileKind::LIST))]
    pub input_format: Option<FileKind>,

    /// The encoding of files, such as latin1 or gbk [default: UTF-8, or that of a byte-order mark]
    #[arg(long, value_name = "LABEL", value_hint = ValueHint::Other)]
    pub encoding: Option<Encoding>,
}

impl ReadingArgs {
    /// These options, with the `variant` of records without a prefix.
    pub fn options(&self, variant: Variant) -> GameOptions<'static> {
        GameOptions { variant, notation: self.notation, depth: self.depth, position: None }
    }

    /// A parser for these moves, which gives records without a prefix the `variant`.
    pub fn parser(&self, variant: Variant) -> anyhow::Result<Parser> {
        parser(&self.options(variant))
    }

    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    /// A reader of the games in `stream`, for `parser`.
    pub fn reader<'a>(&self, stream: impl Read + Send + 'a, parser: &Parser) -> Reader<'a> {
        let mut reader = Reader::new(stream).for_parser(parser);
        if let Some(name) = &self.column {
            reader = reader.column(name);
        }
        if let Some(kind) = self.input_format {
            reader = reader.kind(kind);
        }
        if let Some(encoding) = self.encoding {
            reader = reader.encoding(encoding);
        }
        reader
    }

    /// The games in the file at `path`, each with its line. A fault is an error, and the file's
    /// warnings are printed.
    pub fn games(
        &self,
        path: &Path,
        variant: Variant,
        console: Console,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<(u64, Game<'static>)>>> {
        let (parser, file) = (self.parser(variant)?, path.to_string_lossy().into_owned());
        let stream = input::open(path).with_context(|| input::unreadable(&file))?;
        let warn = move |line, warning: Option<Warning>| {
            if let Some(warning) = warning {
                console
                    .warning(WORDING.warning(Origin::new(&path.to_string_lossy(), line), warning));
            }
        };
        let games = self
            .reader(stream, &parser)
            .games(parser, move |line, skipped| warn(line, skipped.warning));
        Ok(games.enumerate().map(move |(index, reading)| {
            let Reading { line, game, warning, .. } =
                reading.with_context(|| input::unreadable(&file))?;
            // Only the moves are used, so the encoding of names does not matter.
            warn(line, warning.filter(|warning| warning.kind != WarningKind::NotUtf8));
            game.map(|game| (line, game)).map_err(|error| {
                let fault = WORDING.fault(Origin::new(&file, line), &error);
                if index == 0 && error.is_stray_text() {
                    anyhow!("{fault}; {}", WORDING.kinds())
                } else {
                    anyhow!(fault)
                }
            })
        }))
    }
}

pub fn parser(options: &GameOptions<'_>) -> anyhow::Result<Parser> {
    options.parser().with_context(|| depth_out_of_range(options.depth))
}

pub fn depth_out_of_range(depth: Option<usize>) -> String {
    format!("--depth {} is out of range", depth.unwrap_or(USUAL_DEPTH))
}

/// Under `--notation offset`, puts a space before a move such as `-1,2`, or clap would take it for
/// an option.
pub fn shield_minus(arguments: &[OsString]) -> Vec<OsString> {
    let is_offset = arguments.iter().any(|word| word == "offset" || word == "--notation=offset");
    let shield = |word: &OsString| match word.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] if is_offset => [" ".as_ref(), &**word].into_iter().collect(),
        _ => word.clone(),
    };
    arguments.iter().map(shield).collect()
}

/// An argument as it was before [`shield_minus`].
pub fn unshielded(word: &OsString) -> &[u8] {
    let word = word.as_encoded_bytes();
    word.strip_prefix(b" ").filter(|rest| matches!(rest, [b'-', b'0'..=b'9', ..])).unwrap_or(word)
}
