//! How moves are written, and where a file has them.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use supertoe::records::{OwnedGame, Reader};
use supertoe::{Notation, Parser, Variant};

use super::values;
use crate::system::input;

/// The depth of a nested game that no move and no option sets.
const USUAL_DEPTH: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct ReadingArgs {
    /// How moves are written
    #[arg(long, value_name = "N", default_value_t, value_parser = values::notation())]
    pub notation: Notation,

    /// The depth of a nested board, where no move shows it [default: 2]
    #[arg(long, value_name = "D")]
    pub depth: Option<usize>,

    /// The column of a table that holds the moves [default: moves or record]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

impl ReadingArgs {
    /// A parser for these moves, which gives records without a prefix the `variant`.
    pub fn parser(&self, variant: Variant) -> anyhow::Result<Parser> {
        let depth = self.depth.unwrap_or(USUAL_DEPTH);
        let parser = Parser::new(variant).notation(self.notation, depth);
        parser.with_context(|| format!("--depth {depth} is out of range"))
    }

    /// A reader of the games in `stream`, for `parser`.
    pub fn reader<'a>(&self, stream: impl Read + Send + 'a, parser: &Parser) -> Reader<'a> {
        let reader = Reader::new(stream).for_parser(parser);
        match &self.column {
            Some(name) => reader.column(name),
            None => reader,
        }
    }

    /// The games in the file at `path`.
    pub fn games(
        &self,
        path: &Path,
        variant: Variant,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<OwnedGame>>> {
        let (parser, unreadable) =
            (self.parser(variant)?, || input::unreadable(&path.to_string_lossy()));
        let stream = input::open(path).with_context(unreadable)?;
        let games = self.reader(stream, &parser).games(parser);
        Ok(games.map(move |game| game.with_context(unreadable)))
    }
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
