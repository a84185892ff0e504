//! `supertoe convert`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueHint;
use supertoe::records::Format;
use supertoe::report::result_name;
use supertoe::{Notation, Outcome, Player, Variant};

use crate::convert::{Converter, Selection};
use crate::options;
use crate::options::input::STDIN;
use crate::options::reading::ReadingArgs;
use crate::terminal::console::Console;
use crate::terminal::failure::{Exit, Failure};

const RESULTS: [Option<Outcome>; 4] =
    [Some(Outcome::Won(Player::X)), Some(Outcome::Won(Player::O)), Some(Outcome::Drawn), None];

#[derive(Debug, clap::Args)]
pub struct Convert {
    /// Lists with one game a line, tables, JSON Lines, SGF or psq, perhaps gzipped; - is stdin
    #[arg(value_name = "FILE", default_value = STDIN, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,

    /// The notation to write moves in
    #[arg(long, value_name = "N", default_value_t, value_parser = options::one_of(Notation::LIST))]
    to: Notation,

    /// The kind of file to write
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Keep only games with this result; give it again for several
    #[arg(long, value_name = "R", value_parser = options::one_of(RESULTS.map(result_name)))]
    result: Vec<&'static str>,

    /// Cut each game to its first N played moves
    #[arg(long, value_name = "N")]
    first: Option<NonZeroUsize>,

    /// Keep only the first of games that are equal under a turn or mirror of the board
    #[arg(long)]
    unique: bool,

    /// Read each file as one game
    #[arg(long)]
    whole_files: bool,
}

impl Convert {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let mut parser = self.reading.parser(variant)?;
        let selection = Selection::new(self.result, self.first, self.unique);
        let mut converter = Converter::new(selection, self.format, self.to, console)?;
        for path in &self.files {
            let reader =
                options::input::open(path).map(|stream| self.reading.reader(stream, &parser));
            let reader =
                reader.map(|reader| if self.whole_files { reader.whole() } else { reader });
            converter.file(&path.to_string_lossy(), reader, &mut parser)?;
        }
        Ok(converter.finish())
    }
}
