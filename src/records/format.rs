//! The one list of the kinds of file that can be written.

use std::io::Write;

use super::export::{Export, ExportError, Sink};
use super::{Label, json, list, psq, sgf};
use crate::notation::Notation;
use crate::rules::Variant;

/// A kind of file to write games as. A [`Reader`](super::Reader) reads each back.
///
/// ```
/// use supertoe::records::{Export, Format};
///
/// let (record, mut file) = ("15x15: h8 i9".parse()?, Vec::new());
/// Format::SGF.write(&Export::new(&record, &supertoe::judge(&record)), &mut file)?;
/// assert!(file.ends_with(b";B[hh];W[ig])\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    write: fn(&Export<'_>, &mut Sink<'_>) -> Result<(), ExportError>,
}

impl Format {
    /// A plain list.
    pub const LINES: Self = Self { name: "lines", write: list::write };
    /// JSON Lines.
    pub const JSON: Self = Self { name: "json", write: json::write };
    /// The played moves of flat games, as SGF. It has no place for the length of a winning line.
    pub const SGF: Self = Self { name: "sgf", write: sgf::write };
    /// The played moves of one flat game, as Piskvork writes them. It has no place for the length
    /// of a winning line, nor for a result.
    pub const PSQ: Self = Self { name: "psq", write: psq::write };

    /// All of them.
    pub const LIST: &[Self] = &[Self::LINES, Self::JSON, Self::SGF, Self::PSQ];

    /// Whether a game in this format and the standard notation reads back as `variant` unaided.
    #[must_use]
    pub fn keeps(self, variant: Variant) -> bool {
        let Some(size) = variant.size().filter(|_| self == Self::SGF || self == Self::PSQ) else {
            return true;
        };
        size.line == 5
    }

    /// Whether the result that is stated for a `game` is sure to read back from this format, if only
    /// from the board or the label.
    #[must_use]
    pub fn keeps_result(self, game: &Export<'_>) -> bool {
        let Some(stated) = game.stated else { return true };
        let is_in_label = game.label.and_then(|label| Label::new(label).stated()) == Some(stated);
        let is_standard_line = self == Self::LINES && game.notation == Notation::STANDARD;
        game.report.outcome == Some(stated)
            || [Self::JSON, Self::SGF].contains(&self)
            || is_standard_line && (is_in_label || game.record.stated.is_some())
    }

    /// Writes one game in many small pieces, so `sink` should have a buffer.
    ///
    /// # Errors
    ///
    /// Fails if `sink` does, or before writing anything if the format or the notation can't hold the
    /// game.
    pub fn write(self, game: &Export<'_>, mut sink: impl Write) -> Result<(), ExportError> {
        game.notation.check(&game.record.grid())?;
        (self.write)(game, &mut sink)
    }
}

crate::named::identified_by_name!(Format);
