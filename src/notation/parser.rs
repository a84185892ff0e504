//! Parses a whole record: its prefix, then its moves.

use super::cursor::Cursor;
use super::error::{self, ParseError};
use super::fault::{Cause, Fault, MAX_BYTES};
use super::prefix::{self, Prefixes};
use super::system::Pace;
use super::{Notation, result, standard};
use crate::game::Record;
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
    prefixes: Prefixes,
    pub(crate) record: Record,
}

/// What holds for a record that does not show it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defaults {
    pub(crate) variant: Variant,
    pub(crate) depth: usize,
    /// The notation, if one was named.
    named_notation: Option<&'static Notation>,
}

impl Defaults {
    pub(crate) fn notation(self) -> Notation {
        self.named_notation.copied().unwrap_or_default()
    }

    pub(crate) fn with_notation(self, notation: Notation) -> Self {
        Self { named_notation: Some(&Notation::LIST[usize::from(notation.number)]), ..self }
    }

    pub(crate) fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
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
            prefixes: Prefixes::default(),
            record: Record::empty(default, 1),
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

    /// Parses `text` as one record. It may end in a result, `1-0`, `0-1` or `1/2-1/2`.
    ///
    /// # Errors
    ///
    /// Fails at the first fault if the text is malformed, has no moves or is past a limit.
    #[inline]
    pub fn parse(&mut self, text: &[u8]) -> Result<&Record, ParseError> {
        self.parse_as(text, self.defaults)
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

    /// As [`parse`](Self::parse), with other `defaults`.
    #[inline]
    pub(crate) fn parse_as(
        &mut self,
        text: &[u8],
        defaults: Defaults,
    ) -> Result<&Record, ParseError> {
        match self.read(&mut Cursor::new(text), defaults, Pace::Fast) {
            Ok(()) if !self.record.moves.is_empty() => Ok(&self.record),
            read => self.finish(text, defaults, read),
        }
    }

    /// Deals with a text that was not simply moves. No notation reads a result as moves, so only
    /// now does one have to be looked for.
    #[cold]
    fn finish(
        &mut self,
        text: &[u8],
        defaults: Defaults,
        read: Result<(), Fault>,
    ) -> Result<&Record, ParseError> {
        let (text, read, stated) = match result::split(text).filter(|_| text.len() <= MAX_BYTES) {
            Some((moves, result)) => (moves, self.read_moves(moves, defaults), Some(result)),
            None => (text, read, None),
        };
        let is_allowed_prefix = self.allows_bare_prefix && self.record.has_prefix;
        let fault = match read {
            Ok(()) if is_allowed_prefix || !self.record.moves.is_empty() => {
                self.record.stated = stated;
                return Ok(&self.record);
            }
            Ok(()) => {
                self.record.depth = Grid::new(self.record.variant, defaults.depth).depth;
                Cause::NoMoves.at(text.trim_ascii_end().len()..text.len())
            }
            Err(fault) => fault,
        };
        let is_pairs = fault.cause == Cause::Pairs;
        let reads = |other: &mut Self, defaults: Defaults| {
            (!is_pairs || defaults.notation().has_pairs())
                && other.read_moves(text, defaults).is_ok()
                && !other.record.moves.is_empty()
        };
        Err(self.explain(
            ParseError::new(text, fault, self.record.moves.len() + 1),
            defaults,
            reads,
        ))
    }

    /// The offset at which move `number` starts.
    pub(crate) fn find_move(
        &self,
        text: &[u8],
        defaults: Defaults,
        number: usize,
    ) -> Option<usize> {
        let mut cursor = Cursor::new(result::split(text).map_or(text, |(moves, _)| moves));
        self.fresh().read(&mut cursor, defaults, Pace::Stepwise(number.checked_sub(1)?)).ok()?;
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
        error.readable_in(others, self.record.has_prefix || defaults.variant != Variant::default())
    }

    /// Replaces the record with the prefix and the moves of `text`, which has nothing else.
    #[inline(never)]
    pub(crate) fn read_moves(&mut self, text: &[u8], defaults: Defaults) -> Result<(), Fault> {
        self.read(&mut Cursor::new(text), defaults, Pace::Fast)
    }

    /// What the general parser alone makes of `text`, and what it makes of it with its fast paths.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(crate) fn read_both_ways(&self, text: &[u8]) -> [Result<(usize, Record), ParseError>; 2] {
        [Pace::Stepwise(usize::MAX), Pace::Fast].map(|pace| {
            let mut parser = if pace == Pace::Fast { self.clone() } else { self.fresh() };
            let read = parser.read(&mut Cursor::new(text), parser.defaults, pace);
            read.map_err(|fault| ParseError::new(text, fault, parser.record.moves.len()))?;
            Ok((parser.record.depth, parser.record))
        })
    }

    /// Replaces the record with what the cursor reads.
    #[expect(clippy::inline_always, reason = "each pace needs its own copy")]
    #[inline(always)]
    fn read(
        &mut self,
        cursor: &mut Cursor<'_>,
        defaults: Defaults,
        pace: Pace,
    ) -> Result<(), Fault> {
        let record = &mut self.record;
        record.clear(defaults.variant);
        if cursor.text().len() > Self::MAX_BYTES {
            return Err(Cause::TooLong.at(0..0));
        }
        if let Some(named) = self.prefixes.read(cursor)? {
            (record.variant, record.has_prefix) = (named, true);
        }
        // Calling the usual notation by name lets it be inlined.
        match defaults.named_notation.filter(|named| named.number != Notation::STANDARD.number) {
            None => standard::read(cursor, record, pace),
            Some(notation) => {
                let (grid, start) = (Grid::new(record.variant, defaults.depth), cursor.offset());
                cursor.underscore_separates = grid.size.is_some();
                notation.check(&grid).map_err(|error| Cause::Notation(error).at(start..start))?;
                (notation.system.read)(cursor, record, &grid, pace)
            }
        }
        .or_else(|fault| self.review(cursor.text(), defaults, fault))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Tidy records of every kind, with a few bytes overwritten by likely troublemakers.
    fn nearly_tidy() -> impl Strategy<Value = Vec<u8>> {
        let tidy = prop_oneof![
            "([NCSn][WCEe][,;] ?){1,12}",
            "([NCSn][WCEe]\\.[NCS][WCE][,;] ?){1,12}",
            "([NCS][WCE]\\.[NCS][WCE], ){0,6}[NCS][WCE]\\.[NCS][WCE]",
            "(([NCS][WCE]\\.){2}[NCS][WCE], ?){1,8}",
            "(([NCS][WCE]\\.){4}[NCS][WCE], ?){1,6}",
            "(([NCS][WCE]\\.){15,16}[NCS][WCE], ?){1,4}",
            "12x11: ([a-lA-C]([1-9]|10|11)(, |,|; | |)){1,12}",
            "3x9: ([a-dA-C][0-9](, |,|; | |)){1,12}",
            "([a-c][1-3], ){0,6}[a-c][1-3]".prop_map(|moves| format!("3x3: {moves}")),
            "12x11: ([1-9][0-9]?(, |,|; | )){1,12}",
        ];
        let bytes = prop::sample::select(&b" \t\n\",;.:0129amNWC_[]`{@\xff"[..]);
        let edits = prop::collection::vec((any::<prop::sample::Index>(), bytes), 0..3);
        (tidy, edits).prop_map(|(text, edits)| {
            let mut text = text.into_bytes();
            for (index, byte) in edits {
                *index.get_mut(&mut text) = byte;
            }
            text
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_other_notations_fast_paths_equal_their_general_parsers(
            text in r#"(15x15:)?(([a-c]?[1-4]|[1-4]{2}|-[0-4]|[0-9]{1,5}|[a-z.é-])( |,|_|, |","|\],\[)){0,12}[0-9]?"#,
            notation in prop::sample::select(Notation::LIST),
        ) {
            let parse = |pace| {
                let mut parser = Parser::new(Variant::FREE).notation(notation, 2).unwrap();
                let result = parser.read(&mut Cursor::new(text.as_bytes()), parser.defaults, pace);
                (result.map_err(|fault| (fault.cause, fault.span)), parser.record)
            };
            prop_assert_eq!(parse(Pace::Fast), parse(Pace::Stepwise(usize::MAX)));
        }

        #[test]
        fn the_fast_paths_equal_the_general_parser(text in nearly_tidy()) {
            let [general, fast] = Parser::new(Variant::FREE).read_both_ways(&text);
            prop_assert_eq!(fast, general);
        }
    }
}
