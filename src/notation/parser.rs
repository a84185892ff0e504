//! Parses a whole record: its prefix, then its moves.

use super::cursor::Cursor;
use super::error::{self, ParseError};
use super::fault::{Cause, Fault, MAX_BYTES};
use super::prefix::{self, Prefixes};
use super::standard::{self, Pace};
use crate::game::Record;
use crate::rules::Variant;

/// Parses one record after another in the same memory, in linear time and without panicking on
/// any bytes.
///
/// Comments and UTF-16 belong to files, not to records, so they are the caller's to remove.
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
    default: Variant,
    allows_bare_prefix: bool,
    prefixes: Prefixes,
    record: Record,
}

impl Parser {
    /// The length of the longest text that is parsed: 64 MiB.
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// A parser that gives records without a prefix the variant `default`.
    #[must_use]
    pub fn new(default: Variant) -> Self {
        Self {
            default,
            allows_bare_prefix: false,
            prefixes: Prefixes::default(),
            record: Record::empty(default, 1),
        }
    }

    /// Accepts a prefix with nothing after it, such as `3x3:`, as a record without moves.
    #[must_use]
    pub fn allow_bare_prefix(self) -> Self {
        Self { allows_bare_prefix: true, ..self }
    }

    /// Whether `text` holds nothing but whitespace, quotes and separators.
    #[must_use]
    pub fn is_blank(text: &[u8]) -> bool {
        Cursor::new(text).only_padding_left()
    }

    /// Parses `text` as one record.
    ///
    /// # Errors
    ///
    /// Fails at the first fault if the text is malformed, has no moves or is past a limit.
    pub fn parse(&mut self, text: &[u8]) -> Result<&Record, ParseError> {
        self.parse_with(text, Pace::Fast)
    }

    /// The line and column at which move `number` starts, all three counted from 1, or `None` if
    /// `text` has no such move or is malformed before it.
    #[must_use]
    pub fn locate(&self, text: &[u8], number: usize) -> Option<(usize, usize)> {
        let mut cursor = Cursor::new(text);
        let pace = Pace::Stepwise(number.checked_sub(1)?);
        Self::new(self.default).read(&mut cursor, pace).ok()?;
        (!cursor.only_padding_left()).then(|| error::line_and_column(text, cursor.offset()))
    }

    /// The record from the last call of [`parse`](Self::parse), if that succeeded. Otherwise, the
    /// moves before the fault.
    #[must_use]
    pub fn into_record(self) -> Record {
        self.record
    }

    #[inline]
    fn parse_with(&mut self, text: &[u8], pace: Pace) -> Result<&Record, ParseError> {
        let mut cursor = Cursor::new(text);
        let fault = match self.read(&mut cursor, pace) {
            Ok(_) if !self.record.moves.is_empty() => return Ok(&self.record),
            Ok(Some(_)) if self.allows_bare_prefix => return Ok(&self.record),
            Ok(_) => Cause::NoMoves.at(text.trim_ascii_end().len()..text.len()),
            Err(fault) => fault,
        };
        Err(ParseError::new(text, fault, self.record.moves.len() + 1))
    }

    /// Replaces the record with what the cursor reads. Returns the variant that a prefix names.
    #[expect(clippy::inline_always, reason = "each pace needs its own copy")]
    #[inline(always)]
    fn read(&mut self, cursor: &mut Cursor<'_>, pace: Pace) -> Result<Option<Variant>, Fault> {
        let record = &mut self.record;
        record.moves.clear();
        record.depth = 1;
        if cursor.text().len() > Self::MAX_BYTES {
            return Err(Cause::TooLong.at(0..0));
        }
        let named = self.prefixes.read(cursor)?;
        record.variant = named.unwrap_or(self.default);
        standard::read(cursor, record, pace)
            .map_err(|fault| prefix::explain(cursor.text(), fault))?;
        Ok(named)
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
        let bytes = prop::sample::select(&b" \t\n\",;.:0129amNWC`{@\xff"[..]);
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
        fn the_fast_paths_equal_the_general_parser(text in nearly_tidy()) {
            let parse = |pace| Parser::new(Variant::FREE).parse_with(&text, pace).cloned();
            prop_assert_eq!(parse(Pace::Fast), parse(Pace::Stepwise(usize::MAX)));
        }
    }
}
