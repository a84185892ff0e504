//! The files of games that a command reads one after another.

use std::path::PathBuf;

use clap::ValueHint;
use supertoe::Parser;
use supertoe::records::{Block, Reader};

use super::reading::ReadingArgs;
use crate::system::input::{self, Files, STDIN};
use crate::system::terminal::{Console, Exit, Messages, Messenger, Progress};

#[derive(Clone, Debug, clap::Args)]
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
    /// These `files`, or stdin if there are none.
    pub(super) fn new(mut files: Vec<PathBuf>, reading: ReadingArgs, whole_files: bool) -> Self {
        files.extend(files.is_empty().then(|| STDIN.into()));
        Self { files, reading, whole_files }
    }

    /// A reader of each file for `parser`, which moves `progress` on by the bytes that it reads.
    pub fn open(self, parser: Parser, progress: Progress) -> Files {
        Box::new(self.files.into_iter().map(move |path| {
            let stream = input::open(&path).map(|stream| progress.meter(stream));
            let reader = stream.map(|stream| self.reading.reader(stream, &parser));
            let reader = if self.whole_files { reader.map(Reader::whole) } else { reader };
            (path.to_string_lossy().into_owned(), reader)
        }))
    }

    /// Hands each block of games to `visit`, with its file's name, and prints the messages that it
    /// leaves above the bar of `progress`. A file that can't be read is reported, and shows in the exit
    /// code.
    pub fn read_in_order<X>(
        self,
        parser: Parser,
        console: Console,
        progress: &Progress,
        mut visit: impl FnMut(&Block, &str, &mut Messages) -> Result<(), X>,
    ) -> Result<Exit, X> {
        let mut messenger = Messenger::new(console, progress.clone());
        let files = self.open(parser, Progress::default());
        input::each_block(files, input::BLOCK_SIZE, |file, block| {
            let mut messages = Messages::default();
            match block.map(|block| visit(block, &file, &mut messages)) {
                Ok(visited) => {
                    messenger.post(file, messages);
                    return visited;
                }
                Err(error) => messenger.unreadable(file, &error),
            }
            Ok(())
        })?;
        messenger.close_file(true);
        Ok(messenger.finish())
    }

    /// The number of well-formed games, unless some input can be read only once.
    pub fn count_games(&self, parser: &Parser) -> Option<u64> {
        self.total_size()?;
        let files = self.clone().open(parser.clone(), Progress::default());
        let readers = files.filter_map(|(_, reader)| reader.ok());
        let games = readers
            .flat_map(|reader| reader.games(parser.clone(), |_, _| {}).map_while(Result::ok));
        Some(games.filter(|reading| reading.game.is_ok()).count() as u64)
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
