//! Writes games again, in another notation or kind of file.

use std::fmt::Display;
use std::io::{self, Write};
use std::mem::replace;

use supertoe::records::{Content, Entry, Export, ExportError, Format, Label};
use supertoe::report::Origin;
use supertoe::{Notation, Parser, Referee};

use super::selection::Selection;
use crate::system::archive;
use crate::system::terminal::Messages;
use crate::system::terminal::prose::place;

/// The depth that lines are read with unless `--depth` is given.
const DEFAULT_DEPTH: usize = 2;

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
#[expect(clippy::struct_excessive_bools, reason = "each is a finding of its own")]
pub struct Findings {
    pub has_left_out: bool,
    /// The notes on what the output can't hold that are yet to be printed. Each kind comes once.
    pub notes: Vec<String>,
    has_lost_board: bool,
    has_lost_result: bool,
    has_lost_forfeit: bool,
}

impl Findings {
    fn leave_out(&mut self, origin: Origin<'_>, reason: impl Display, messages: &mut Messages) {
        self.has_left_out = true;
        messages.add(|| format!("{}: left out: {reason}", place(origin, (1, 1))));
    }

    /// Notes a comment that stands for a game, which is lost like any comment.
    fn note_comment(&mut self, comment: Entry<'_>, origin: Origin<'_>) {
        let label = archive::label_without_moves(comment.text());
        if label.is_some_and(|label| Label::new(&label).stated().is_some())
            && !replace(&mut self.has_lost_forfeit, true)
        {
            let first = place(origin, (1, 1));
            self.notes.push(format!(
                "forfeits without a move are comments, and are left out, first at {first}: give \
                 `standings` the original"
            ));
        }
    }

    /// Notes what `format` could not hold of a `game` that was written.
    fn note_losses(&mut self, game: &Export<'_>, format: Format) {
        let (variant, depth, notation) =
            (game.record.variant(), game.record.depth(), game.notation);
        let hides_depth =
            format == Format::LINES && variant.size().is_none() && !notation.shows_depth();
        if hides_depth && depth != DEFAULT_DEPTH && !replace(&mut self.has_lost_board, true) {
            self.notes.push(format!(
                "lines in `{notation}` can't show the depth: read them back with `--depth {depth}`"
            ));
        }
        if !format.keeps(variant) && !replace(&mut self.has_lost_board, true) {
            self.notes.push(format!(
                "{format} can't hold all the rules: read it back with `--variant {variant}`"
            ));
        }
        if !format.keeps_result(game) && !replace(&mut self.has_lost_result, true) {
            self.notes.push("a stated result that the board does not show is left out: `--format json` keeps it".into());
        }
    }
}

impl Converter {
    pub fn new(parser: Parser, selection: Selection, format: Format, notation: Notation) -> Self {
        let (referee, findings) = Default::default();
        Self { parser, selection, format, notation, referee, has_written: false, findings }
    }

    /// Writes the game of `entry`, if it is selected. Fails only if `out` does.
    pub fn game(
        &mut self,
        entry: Entry<'_>,
        file: &str,
        messages: &mut Messages,
        out: impl Write,
    ) -> io::Result<()> {
        let Self { parser, selection, format, notation, referee, has_written, findings } = self;
        let origin = Origin::new(file, entry.line());
        let game = match entry.read(parser) {
            Content::Game(game) => game,
            Content::Skipped(skipped) => {
                messages.warning(origin, skipped.warning);
                findings.note_comment(entry, origin);
                return Ok(());
            }
        };
        messages.warning(origin, game.warning);
        let Ok(whole) = game.record.inspect_err(|error| messages.fault(origin, error)) else {
            findings.has_left_out = true;
            return Ok(());
        };
        messages.game();
        let Some((record, report)) = selection.select(whole, referee) else { return Ok(()) };
        if *format == Format::PSQ && *has_written {
            findings.leave_out(origin, "a psq file holds one game only", messages);
            return Ok(());
        }
        let mut export = Export::new(&record, report);
        (export.notation, export.label) = (*notation, game.label.as_deref());
        // The result of the whole game is not that of its opening.
        export.stated = game.stated.filter(|_| record.moves().len() == whole.moves().len());
        export.is_forfeit = game.is_forfeit;
        match format.write(&export, out) {
            Ok(()) => {
                *has_written = true;
                findings.note_losses(&export, *format);
            }
            Err(ExportError::Io(error)) => return Err(error),
            Err(error) => findings.leave_out(origin, error, messages),
        }
        Ok(())
    }
}
