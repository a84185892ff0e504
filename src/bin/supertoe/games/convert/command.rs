//! `supertoe convert`.

use std::io::{BufWriter, Write};

use supertoe::records::ExportFormat;
use supertoe::{Notation, Variant};

use super::converter::Converter;
use super::selection::Selection;
use crate::cli::options::{self, FileArgs};
use crate::system::terminal::{Console, Exit, Failure, Progress, StdoutError, streams};

/// How much is gathered for a write.
const BUFFER: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    files: FileArgs,

    /// The notation to write moves in
    #[arg(long, value_name = "N", default_value_t, value_parser = options::one_of(Notation::LIST))]
    to: Notation,

    /// The kind of file to write
    #[arg(long, default_value_t, value_parser = options::one_of(ExportFormat::LIST))]
    format: ExportFormat,

    #[command(flatten)]
    selection: Selection,
}

impl ConvertArgs {
    pub fn run(self, variant: Variant, console: Console) -> Result<Exit, Failure> {
        let parser = self.files.reading.parser(variant)?;
        let mut converter =
            Converter::new(parser.clone(), variant, self.selection, self.format, self.to);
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
