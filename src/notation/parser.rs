//! Parses a whole record: its prefix, then its moves.

use super::cursor::Cursor;
use super::error::{self, ParseError};
use super::fault::{Cause, Fault, MAX_BYTES};
use super::{Notation, prefix, result};
use crate::game::{Record, Tags};
use crate::rules::{Grid, USUAL_DEPTH, Variant, VariantError};

/// Parses one record after another in the same memory, in linear time and without panicking on
/// any bytes.
///
/// Comments and UTF-16 belong to [files](crate::records), not to records.
///
/// ```
/// use supertoe::Parser;
///
/// let mut parser = Parser::new("15x15".parse()?);
/// assert_eq!(parser.parse(b"h8i9j10")?.moves().len(), 3);
/// assert_eq!(parser.parse(b"h8, p1").unwrap_err().column(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parser {
    pub(crate) defaults: Defaults,
    allows_bare_prefix: bool,
    /// The last record that was read, and whether its text named the variant.
    pub(crate) record: Record,
    pub(crate) has_prefix: bool,
}

/// What holds for a record that does not show it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defaults {
    pub(crate) variant: Variant,
    pub(crate) depth: usize,
    /// The notation, if one was named.
    pub(crate) named_notation: Option<Notation>,
}

impl Defaults {
    pub(crate) fn notation(self) -> Notation {
        self.named_notation.unwrap_or_default()
    }

    pub(crate) fn with_notation(self, notation: Notation) -> Self {
        Self { named_notation: Some(notation), ..self }
    }

    pub(crate) fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}

impl Parser {
    /// The length of the longest text that is parsed: 64 MiB.
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// A parser that gives records without a prefix the variant `default`.
    #[must_use]
    pub fn new(default: Variant) -> Self {
        Self {
            defaults: Defaults { variant: default, depth: USUAL_DEPTH, named_notation: None },
            allows_bare_prefix: false,
            record: Record::empty(default, 1),
            has_prefix: false,
        }
    }

    /// Reads moves in `notation`. A nested board has `depth` levels where the moves can't show it.
    ///
    /// Until a notation is named it is the standard one, but numbered squares that could be
    /// [pairs of coordinates](crate::ParseErrorKind::Pairs) are refused.
    ///
    /// ```
    /// use supertoe::{Notation, Parser, Variant};
    ///
    /// let mut parser = Parser::new(Variant::CODINGAME).notation(Notation::ROWCOL, 2)?;
    /// assert_eq!(parser.parse(b"3 5, 2 6")?.to_string(), "codingame: CC.NE, NE.SW");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless `depth` is 1 to 16.
    pub fn notation(self, notation: Notation, depth: usize) -> Result<Self, VariantError> {
        Self { defaults: self.defaults.with_notation(notation), ..self }.depth(depth)
    }

    /// Gives a nested board `depth` levels where the moves can't show it.
    ///
    /// # Errors
    ///
    /// Fails unless `depth` is 1 to 16.
    pub fn depth(self, depth: usize) -> Result<Self, VariantError> {
        Variant::default().check_depth(depth)?;
        Ok(Self { defaults: Defaults { depth, ..self.defaults }, ..self })
    }

    /// Accepts a prefix with nothing after it, such as `3x3:`, as a record without moves.
    #[must_use]
    pub fn allow_bare_prefix(self) -> Self {
        Self { allows_bare_prefix: true, ..self }
    }

    /// Whether `text` holds nothing but whitespace, double quotes and separators.
    #[must_use]
    pub fn is_blank(text: &[u8]) -> bool {
        Cursor::new(text).only_padding_left() && memchr::memchr3(b'[', b']', b'\'', text).is_none()
    }

    /// Parses `text` as one record. It may end in a result, `1-0`, `0-1` or `1/2-1/2`, which is no
    /// part of the record. To keep that, read the text as a [`Game`](crate::Game).
    ///
    /// # Errors
    ///
    /// Fails at the first fault if the text is malformed, has no moves or is past a limit.
    pub fn parse(&mut self, text: &[u8]) -> Result<&Record, ParseError> {
        self.read(text, self.defaults)?;
        Ok(&self.record)
    }

    /// The line and column at which move `number` starts, all three counted from 1, or `None` if
    /// `text` has no such move or is malformed before it.
    #[must_use]
    pub fn locate(&self, text: &[u8], number: usize) -> Option<(usize, usize)> {
        self.find_move(text, self.defaults, number)
            .map(|offset| error::line_and_column(text, offset))
    }

    /// The record from the last call of [`parse`](Self::parse), if that succeeded. Otherwise, the
    /// moves before the fault.
    #[must_use]
    pub fn into_record(self) -> Record {
        self.record
    }

    /// A parser with the same settings, and none of this one's memory.
    pub(crate) fn fresh(&self) -> Self {
        Self { defaults: self.defaults, ..Self::new(self.defaults.variant) }
    }

    /// As [`parse`](Self::parse), with other `defaults`. It leaves the record in the parser, and
    /// returns what else the text says.
    pub(crate) fn read(
        &mut self,
        text: &[u8],
        defaults: Defaults,
    ) -> Result<Tags<'static>, ParseError> {
        let (text, result) = result::split(text);
        let fault = match self.read_moves(text, defaults) {
            Ok(())
                if self.record.moves.is_empty()
                    && !(self.allows_bare_prefix && self.has_prefix) =>
            {
                Cause::NoMoves.at(text.trim_ascii_end().len()..text.len())
            }
            Ok(()) => return Ok(Tags::of_record(self.has_prefix, result)),
            Err(fault) => fault,
        };
        if fault.cause == Cause::NoMoves {
            self.record.depth = Grid::new(self.record.variant, defaults.depth).depth;
        }
        let is_pairs = fault.cause == Cause::Pairs;
        let reads = |other: &mut Self, defaults: Defaults| {
            (!is_pairs || defaults.notation().has_pairs())
                && other.read_moves(text, defaults).is_ok()
                && !other.record.moves.is_empty()
        };
        let error = ParseError::new(text, fault, self.record.moves.len() + 1);
        Err(self.explain(error, defaults, reads))
    }

    /// Replaces the record with the prefix and the moves of `text`, which has nothing else.
    pub(crate) fn read_moves(&mut self, text: &[u8], defaults: Defaults) -> Result<(), Fault> {
        self.read_up_to(usize::MAX, &mut Cursor::new(text), defaults)
    }

    /// Replaces the record with the prefix at the cursor, and with up to `limit` moves.
    fn read_up_to(
        &mut self,
        limit: usize,
        cursor: &mut Cursor<'_>,
        defaults: Defaults,
    ) -> Result<(), Fault> {
        self.start_record(None, defaults);
        if cursor.text().len() > MAX_BYTES {
            return Err(Cause::TooLong.at(0..0));
        }
        self.start_record(prefix::read(cursor)?, defaults);
        self.append_moves(limit, cursor, defaults)
            .or_else(|fault| self.review(cursor.text(), defaults, fault))
    }

    /// Empties the record, and gives it the variant that its `prefix` names.
    pub(crate) fn start_record(&mut self, prefix: Option<Variant>, defaults: Defaults) {
        self.record.clear(prefix.unwrap_or(defaults.variant));
        self.has_prefix = prefix.is_some();
    }

    /// Appends the moves at the cursor to the record, until that has as many as the `limit`.
    pub(crate) fn append_moves(
        &mut self,
        limit: usize,
        cursor: &mut Cursor<'_>,
        defaults: Defaults,
    ) -> Result<(), Fault> {
        let grid = Grid::new(self.record.variant, defaults.depth);
        defaults.notation().read(cursor, &mut self.record, &grid, limit)
    }

    /// The offset at which move `number` starts.
    pub(crate) fn find_move(
        &self,
        text: &[u8],
        defaults: Defaults,
        number: usize,
    ) -> Option<usize> {
        let mut cursor = Cursor::new(result::split(text).0);
        self.fresh().read_up_to(number.checked_sub(1)?, &mut cursor, defaults).ok()?;
        (!cursor.only_padding_left()).then(|| cursor.offset())
    }

    /// Adds to `error` the other notations in which a parser `reads` the text.
    pub(crate) fn explain(
        &self,
        error: ParseError,
        defaults: Defaults,
        reads: impl Fn(&mut Self, Defaults) -> bool,
    ) -> ParseError {
        let others = Notation::LIST.iter().filter(|&&notation| {
            notation != defaults.notation()
                && reads(&mut self.fresh(), defaults.with_notation(notation))
        });
        error.readable_in(others, self.has_prefix || defaults.variant != Variant::default())
    }

    /// Gives a `fault` among the moves a better cause, or drops it if numbers that are grouped in
    /// pairs can only be squares.
    #[cold]
    fn review(&self, text: &[u8], defaults: Defaults, fault: Fault) -> Result<(), Fault> {
        if fault.cause != Cause::Pairs {
            return Err(prefix::explain(text, fault));
        }
        let reads = |&notation: &Notation| {
            notation.has_pairs()
                && self.fresh().read_moves(text, defaults.with_notation(notation)).is_ok()
        };
        let is_ambiguous = defaults.named_notation.is_none() && Notation::LIST.iter().any(reads);
        if is_ambiguous { Err(fault) } else { Ok(()) }
    }
}
