//! Writes games again, in another notation or kind of file.

use std::io::{self, Write};

use supertoe::records::{Entry, Export, ExportError, Format};
use supertoe::report::Origin;
use supertoe::{Notation, Parser, Referee, Variant};

use super::selection::Selection;
use crate::games::feed::MAX_MESSAGES;
use crate::system::terminal::prose::{describe_fault, describe_warning, place};

pub struct Converter {
    parser: Parser,
    selection: Selection,
    format: Format,
    notation: Notation,
    referee: Referee,
    has_written: bool,
    pub findings: Findings,
}

/// What the user should hear of the games so far.
#[derive(Default)]
pub struct Findings {
    /// The messages that are yet to be printed.
    pub pending: Vec<Message>,
    /// How many warnings and errors there were, also beyond the most that are printed.
    pub count: usize,
    pub has_left_out: bool,
    has_lost_variant: bool,
}

pub enum Message {
    /// A warning or an error about one game.
    Fault(String),
    /// The output will not read back as this variant unless the user names it. This comes only
    /// once.
    LostVariant(Variant),
}

impl Findings {
    fn warn(&mut self, message: impl FnOnce() -> String) {
        self.count += 1;
        self.pending.extend((self.count <= MAX_MESSAGES).then(message).map(Message::Fault));
    }

    fn leave_out(&mut self, message: impl FnOnce() -> String) {
        self.has_left_out = true;
        self.warn(message);
    }
}

impl Converter {
    pub fn new(parser: Parser, selection: Selection, format: Format, notation: Notation) -> Self {
        let (referee, findings) = Default::default();
        Self { parser, selection, format, notation, referee, has_written: false, findings }
    }

    /// Writes the game of `entry`, if it is selected. Fails only if `out` does.
    pub fn game(&mut self, entry: Entry<'_>, file: &str, out: impl Write) -> io::Result<()> {
        let Self { parser, selection, format, notation, referee, has_written, findings } = self;
        let (game, origin) = (entry.parse(parser), Origin::new(file, entry.line()));
        if let Some(warning) = game.warning {
            findings.warn(|| describe_warning(origin, warning));
        }
        let whole = match game.record {
            Ok(record) => record,
            Err(_) if entry.is_blank() => return Ok(()),
            Err(error) => {
                findings.leave_out(|| describe_fault(origin, &error));
                return Ok(());
            }
        };
        let Some((record, report)) = selection.select(whole, referee) else { return Ok(()) };
        let left_out = |reason| format!("{}: left out: {reason}", place(origin, (1, 1)));
        if *format == Format::PSQ && *has_written {
            findings.leave_out(|| left_out("a psq file holds one game only".into()));
            return Ok(());
        }
        let mut export = Export::new(&record, report);
        (export.notation, export.label) = (*notation, game.label.as_deref());
        // The result of the whole game is not that of its opening.
        export.stated = game.stated.filter(|_| record.moves().len() == whole.moves().len());
        match format.write(&export, out) {
            Ok(()) => {
                *has_written = true;
                if !findings.has_lost_variant && !format.keeps(record.variant()) {
                    findings.has_lost_variant = true;
                    findings.pending.push(Message::LostVariant(record.variant()));
                }
            }
            Err(ExportError::Io(error)) => return Err(error),
            Err(error) => findings.leave_out(|| left_out(error.to_string())),
        }
        Ok(())
    }
}
