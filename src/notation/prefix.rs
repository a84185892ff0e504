//! The variant and colon that a record may start with.

use super::cursor::Cursor;
use super::fault::{Cause, Fault};
use crate::rules::{Variant, VariantError};

/// Longer than the name of any variant.
const LONGEST: usize = 24;

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-'
}

fn parse(name: &[u8]) -> Result<Variant, VariantError> {
    str::from_utf8(name).map_err(|_| VariantError::Unknown)?.parse()
}

/// Reads the prefixes of many records, which are usually all the same.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prefixes(Option<Known>);

/// The last prefix that was short enough to be compared as one number.
#[derive(Clone, Copy, Debug)]
struct Known {
    variant: Variant,
    /// Its bytes up to and with the colon, the bits that those take, and how many they are.
    text: u128,
    mask: u128,
    len: usize,
}

impl Prefixes {
    /// Reads the prefix at the start of a record, or leaves the cursor there if there is none.
    #[expect(clippy::inline_always, reason = "on a short record, the call would be felt")]
    #[inline(always)]
    pub(super) fn read(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Variant>, Fault> {
        let start = first_bytes(cursor.text());
        if let Some(known) = &self.0
            && start & known.mask == known.text
        {
            cursor.advance(known.len);
            return Ok(Some(known.variant));
        }
        // The start of most records that have no prefix.
        if let [first, second, b'.' | b',', ..] = cursor.text()
            && first.is_ascii_alphabetic()
            && second.is_ascii_alphabetic()
        {
            return Ok(None);
        }
        let (variant, len) = (read(cursor)?, cursor.offset());
        if let Some(variant) = variant.filter(|_| len <= size_of::<u128>()) {
            let mask = u128::MAX >> (128 - 8 * len);
            self.0 = Some(Known { variant, text: start & mask, mask, len });
        }
        Ok(variant)
    }
}

/// The start of `text` as one number, with zeros for any bytes that it lacks.
#[inline]
fn first_bytes(text: &[u8]) -> u128 {
    text.first_chunk().map_or_else(|| padded(text), |&bytes| u128::from_le_bytes(bytes))
}

#[inline(never)]
fn padded(short: &[u8]) -> u128 {
    short.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte))
}

/// Whether `text` is a variant and its colon, with no moves.
pub(crate) fn is_bare_prefix(text: &[u8]) -> bool {
    let mut cursor = Cursor::new(text);
    matches!(read(&mut cursor), Ok(Some(_))) && cursor.only_padding_left()
}

#[inline(never)]
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Option<Variant>, Fault> {
    if memchr::memchr(b':', cursor.rest()).is_none() {
        return Ok(None);
    }
    let mut ahead = *cursor;
    ahead.skip_blanks();
    let start = ahead.offset();
    let (mut name, mut len, mut end) = ([0; LONGEST], 0, start);
    while ahead.peek() != Some(b':') {
        let Some(byte) = ahead.take(|byte| is_in_name(byte) && len < LONGEST) else {
            return Ok(None);
        };
        name[len] = byte;
        len += 1;
        end = ahead.offset();
        ahead.skip_quotes();
        let joined = ahead.offset();
        ahead.skip_blanks();
        // `1 3x3:` is a move and a misplaced prefix, not a board of 13 columns.
        let splits_number = ahead.offset() > joined
            && byte.is_ascii_digit()
            && ahead.peek().is_some_and(|next| next.is_ascii_digit());
        if splits_number {
            return Ok(None);
        }
    }
    match parse(&name[..len]) {
        Ok(variant) => {
            ahead.advance(1);
            *cursor = ahead;
            Ok(Some(variant))
        }
        Err(error) => Err(Cause::Variant(error).at(start..end)),
    }
}

/// Replaces a fault among the moves with a better one if it lies in a variant's name.
#[cold]
pub(super) fn explain(text: &[u8], fault: Fault) -> Fault {
    let mut cursor = Cursor::new(text);
    cursor.advance(fault.span.start);
    let word = cursor.run_of(is_in_name);
    if word.end <= fault.span.start || parse(&text[word.clone()]).is_err() {
        return fault;
    }
    cursor.advance(word.end - fault.span.start);
    cursor.skip_blanks();
    let cause = if cursor.peek() == Some(b':') { Cause::LatePrefix } else { Cause::MissingColon };
    fault.restated(cause, word)
}
