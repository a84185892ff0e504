//! `supertoe convert`.

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;

use supertoe::records::ExportFormat;
use supertoe::report::result_name;
use supertoe::{Notation, Outcome, Player, Variant};

use super::converter::{Converter, Output};
use super::selection::Selection;
use crate::cli::options::{self, FileArgs};
use crate::system::terminal::{Console, Exit, Failure, Progress, StdoutError, streams};

/// How much is gathered for a write.
const BUFFER: usize = 64 << 10;

const RESULTS: [Option<Outcome>; 4] =
    [Some(Outcome::Won(Player::X)), Some(Outcome::Won(Player::O)), Some(Outcome::Drawn), None];

#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    files: FileArgs,

    /// The notation to write moves in
    #[arg(long, value_name = "N", default_value_t, value_parser = options::notation())]
    to: Notation,

    /// The kind of file to write
    #[arg(long, default_value_t, value_parser = options::one_of(ExportFormat::LIST))]
    format: ExportFormat,

    /// Keep only games with this result; give it again for several
    #[arg(long, value_name = "R", value_parser = options::one_of(RESULTS.map(result_name)))]
    result: Vec<&'static str>,

    /// Cut each game to its first N played moves
    #[arg(long, value_name = "N")]
    first: Option<NonZeroUsize>,

    /// Keep only the first of games that are equal under a turn or mirror of the board
    #[arg(long)]
    unique: bool,
}

impl ConvertArgs {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let parser = self.files.reading.parser(variant)?;
        let output = Output { format: self.format, notation: self.to, variant };
        let selection = Selection::new(self.result, self.first, self.unique);
        let mut converter = Converter::new(parser.clone(), selection, output);
        let mut out = BufWriter::with_capacity(BUFFER, streams::stdout().map_err(StdoutError)?);
        let exit = self.files.read_in_order(
            parser,
            console,
            &Progress::default(),
            |block, file, messages| {
                let mut entries = block.entries();
                let written =
                    entries.try_for_each(|entry| converter.game(entry, file, messages, &mut out));
                written.and_then(|()| out.flush()).map_err(StdoutError)
            },
        )?;
        if let Some(note) = converter.lost.note() {
            console.note(note);
        }
        Ok(if converter.has_left_out { exit.max(Exit::Failed) } else { exit })
    }
}
