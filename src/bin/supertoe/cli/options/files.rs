//! The files of games that a command reads one after another.

use std::path::PathBuf;

use clap::ValueHint;
use supertoe::Parser;
use supertoe::records::Reader;

use super::reading::ReadingArgs;
use crate::system::input::{self, Files, STDIN};
use crate::system::terminal::Progress;

#[derive(Debug, clap::Args)]
pub struct FileArgs {
    /// Lists with one game a line, tables, JSON Lines, SGF or psq, perhaps gzipped; - is stdin
    #[arg(value_name = "FILE", default_value = STDIN, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: ReadingArgs,

    /// Read each file as one game
    #[arg(long)]
    whole_files: bool,
}

impl FileArgs {
    /// A reader of each file for `parser`, which moves `progress` on by the bytes that it reads.
    pub fn open(self, parser: Parser, progress: Progress) -> Files {
        Box::new(self.files.into_iter().map(move |path| {
            let stream = input::open(&path).map(|stream| progress.meter(stream));
            let reader = stream.map(|stream| self.reading.reader(stream, &parser));
            let reader = if self.whole_files { reader.map(Reader::whole) } else { reader };
            (path.to_string_lossy().into_owned(), reader)
        }))
    }

    /// The size of all the input, unless some of it is a pipe or the like.
    pub fn total_size(&self) -> Option<u64> {
        let size = |path: &PathBuf| {
            let metadata = path.metadata().ok().filter(|_| path.as_os_str() != STDIN)?;
            metadata.is_file().then_some(metadata.len())
        };
        self.files.iter().map(size).sum()
    }
}
