//! `supertoe convert`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use supertoe::records::{Block, Format};
use supertoe::report::result_name;
use supertoe::{Notation, Outcome, Player, Variant};

use super::converter::{Converter, Message};
use super::selection::Selection;
use crate::cli::options::{self, FileArgs};
use crate::games::feed::{Feed, MAX_MESSAGES, Ticket};
use crate::system::input;
use crate::system::terminal::prose::counted;
use crate::system::terminal::{Console, Exit, Failure, Progress, StdoutError, streams};

/// How much is read, and gathered for a write, at a time.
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
    #[arg(long, default_value_t, value_parser = options::one_of(Format::LIST))]
    format: Format,

    /// Keep only games whose board has this result; give it again for several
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
        let (parser, format) = (self.files.reading.parser(variant)?, self.format);
        let selection = Selection::new(self.result, self.first, self.unique);
        let mut converter = Converter::new(parser.clone(), selection, format, self.to);
        let mut feed = Feed::new(self.files.open(parser, Progress::default()), BUFFER);
        let mut out = BufWriter::with_capacity(BUFFER, streams::stdout().map_err(StdoutError)?);
        let mut exit = Exit::Done;
        let mut convert = |Ticket { file, .. }, block: io::Result<&Block>| {
            let block =
                block.inspect_err(|error| console.error(input::describe_unreadable(&file, error)));
            let Ok(block) = block else {
                exit = Exit::Trouble;
                return Ok(());
            };
            let written =
                block.entries().try_for_each(|entry| converter.game(entry, &file, &mut out));
            for message in converter.findings.pending.drain(..) {
                match message {
                    Message::Fault(fault) => console.err(fault),
                    Message::LostVariant(variant) => console.note(format_args!(
                        "{format} can't hold all the rules: read it back with `--variant {variant}`"
                    )),
                }
            }
            written.and_then(|()| out.flush())
        };
        while let Some(written) = feed.next(&mut convert) {
            written.map_err(StdoutError)?;
        }
        if let untold @ 1.. = converter.findings.count.saturating_sub(MAX_MESSAGES) {
            console.note(format_args!("and {}", counted(untold, "more such message")));
        }
        Ok(if converter.findings.has_left_out { exit.max(Exit::Failed) } else { exit })
    }
}
