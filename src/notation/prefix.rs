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

/// Whether `text` is a variant and its colon, with no moves.
pub(crate) fn is_bare(text: &[u8]) -> bool {
    let mut cursor = Cursor::new(text);
    matches!(read(&mut cursor), Ok(Some(_))) && cursor.only_padding_left()
}

/// Reads the prefix at the start of a record, or leaves the cursor there if there is none.
pub(crate) fn read(cursor: &mut Cursor<'_>) -> Result<Option<Variant>, Fault> {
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
