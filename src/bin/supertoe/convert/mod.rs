//! Writes the games of files again, one block at a time.

mod selection;
mod symmetry;

use std::io::{self, BufWriter, Stdout, Write};

use supertoe::records::{Entry, Export, ExportError, Format, Reader};
use supertoe::report::Origin;
use supertoe::{Notation, Parser, Referee, Variant, escape};

use crate::batch::TOLD;
use crate::options::input;
use crate::terminal::console::{Console, StdoutError};
use crate::terminal::failure::Exit;
use crate::terminal::prose::{counted, describe_fault, describe_warning, place};
use crate::terminal::streams;
pub use selection::Selection;

pub struct Converter {
    selection: Selection,
    format: Format,
    notation: Notation,
    referee: Referee,
    out: BufWriter<Stdout>,
    written: u64,
    messages: Messages,
}

/// What was said on stderr, and what that means for the exit code.
struct Messages {
    console: Console,
    count: usize,
    exit: Exit,
    has_named_variant: bool,
}

impl Messages {
    fn tell(&mut self, message: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= TOLD {
            self.console.tell(message());
        }
    }

    /// Tells why a game is left out.
    fn fail(&mut self, message: impl FnOnce() -> String) {
        self.exit = self.exit.max(Exit::Failed);
        self.tell(message);
    }

    /// Says once that a file in `format` will not read back as `variant` by itself, if so.
    fn name_lost_variant(&mut self, format: Format, variant: Variant) {
        if !self.has_named_variant && !format.keeps(variant) {
            self.has_named_variant = true;
            self.console.note(format_args!(
                "{format} can't hold all the rules: read it back with `--variant {variant}`"
            ));
        }
    }
}

impl Converter {
    pub fn new(
        selection: Selection,
        format: Format,
        notation: Notation,
        console: Console,
    ) -> Result<Self, StdoutError> {
        let out = BufWriter::with_capacity(64 << 10, streams::stdout()?);
        let messages = Messages { console, count: 0, exit: Exit::Done, has_named_variant: false };
        Ok(Self { selection, format, notation, referee: Referee::new(), out, written: 0, messages })
    }

    /// Converts a file's games. Fails only if stdout does.
    pub fn file(
        &mut self,
        file: &str,
        reader: io::Result<Reader<'_>>,
        parser: &mut Parser,
    ) -> Result<(), StdoutError> {
        let error = match reader {
            Err(error) => error,
            Ok(mut reader) => loop {
                match reader.read() {
                    Ok(Some(block)) => {
                        block.entries().try_for_each(|entry| self.game(entry, file, parser))?;
                        self.out.flush()?;
                    }
                    Ok(None) => return Ok(()),
                    Err(error) => break error,
                }
            },
        };
        let message = format!("{}: {error}", input::unreadable(file));
        self.messages.console.error(escape::controls(&message));
        self.messages.exit = Exit::Trouble;
        Ok(())
    }

    fn game(&mut self, entry: Entry<'_>, file: &str, parser: &mut Parser) -> io::Result<()> {
        let (game, origin) = (entry.parse(parser), Origin::new(file, entry.line()));
        if let Some(warning) = game.warning {
            self.messages.tell(|| describe_warning(origin, warning));
        }
        let whole = match game.record {
            Ok(record) => record,
            Err(_) if entry.is_blank() => return Ok(()),
            Err(error) => {
                self.messages.fail(|| describe_fault(origin, &error));
                return Ok(());
            }
        };
        let Some((record, report)) = self.selection.select(whole, &mut self.referee) else {
            return Ok(());
        };
        let left_out = |reason| format!("{}: left out: {reason}", place(origin, (1, 1)));
        if self.format == Format::PSQ && self.written > 0 {
            self.messages.fail(|| left_out("a psq file holds one game only".into()));
            return Ok(());
        }
        let mut export = Export::new(&record, report);
        export.notation = self.notation;
        export.label = game.label.as_deref();
        // The result of the whole game is not that of its opening.
        export.stated = game.stated.filter(|_| record.moves().len() == whole.moves().len());
        match self.format.write(&export, &mut self.out) {
            Ok(()) => {
                self.written += 1;
                self.messages.name_lost_variant(self.format, record.variant());
            }
            Err(ExportError::Io(error)) => return Err(error),
            Err(error) => self.messages.fail(|| left_out(error.to_string())),
        }
        Ok(())
    }

    pub fn finish(self) -> Exit {
        let Messages { console, count, exit, .. } = self.messages;
        if count > TOLD {
            console.note(format_args!("and {}", counted(count - TOLD, "more such message")));
        }
        exit
    }
}
