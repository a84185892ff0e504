//! The fast path, for an array of moves as programs write it.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

/// The first array of `line`, and the number of its elements, if it is valid JSON and each element
/// is one word, or two if the notation `has_pairs`.
pub(super) fn array(line: &[u8], has_pairs: bool) -> Option<(Range<usize>, usize)> {
    let start = memchr::memchr(b'[', line)?;
    let text = &line[start + 1..];
    let (rest, count) = match (text.first()?, has_pairs) {
        (b'"', false) => dispatch!(Level::new(), simd => words(simd, text)),
        (b'"', true) => elements(text, |text| match number(text.strip_prefix(b"\"")?)? {
            [b',' | b' ', rest @ ..] => number(rest)?.strip_prefix(b"\""),
            _ => None,
        }),
        (_, false) => elements(text, number),
        (_, true) => elements(text, |text| {
            number(comma(number(text.strip_prefix(b"[")?)?)?)?.strip_prefix(b"]")
        }),
    }?;
    Some((start..line.len() - rest.len(), count))
}

/// As [`elements`], for strings that each hold a word. A loop over words would often mispredict
/// their lengths, so each byte is checked against its two neighbours, many at a time.
#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep it from being vectorised")]
#[simd]
fn words<S: Simd>(_: S, text: &[u8]) -> Option<(&[u8], usize)> {
    let (array, rest) = text.split_at(memchr::memchr(b']', text)?);
    let [b'"', first, .., last, b'"'] = *array else { return None };
    // The parser refuses those of these that can't be in a move, the backslash among them.
    let in_word = |byte: u8| byte.cast_signed() > b','.cast_signed();
    let mut is_tidy = first.is_ascii_alphanumeric() & in_word(last);
    for ((&before, &byte), &after) in array.iter().zip(&array[1..]).zip(&array[2..]) {
        let closes = in_word(before) & (after == b',');
        let opens = !in_word(before) & after.is_ascii_alphanumeric();
        is_tidy &= in_word(byte)
            | (byte == b'"') & (closes | opens)
            | (byte == b',') & (before == b'"') & ((after == b'"') | (after == b' '))
            | (byte == b' ') & (before == b',') & (after == b'"');
    }
    is_tidy.then(|| (&rest[1..], 1 + memchr::memchr_iter(b',', array).count()))
}

/// Passes over the elements of an array and its closing bracket, and counts them. Here and below,
/// a function that passes over something returns the text after it.
#[inline]
fn elements(mut text: &[u8], element: impl Fn(&[u8]) -> Option<&[u8]>) -> Option<(&[u8], usize)> {
    let mut count = 0;
    loop {
        (text, count) = (element(text)?, count + 1);
        match comma(text) {
            Some(rest) => text = rest,
            None => return Some((text.strip_prefix(b"]")?, count)),
        }
    }
}

#[inline]
fn comma(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b',', b' ', rest @ ..] | [b',', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// A whole number, which in JSON has no leading zero.
#[inline]
fn number(text: &[u8]) -> Option<&[u8]> {
    // The number of digits is unpredictable, so the usual one or two take no branch.
    if let Some(&[b'1'..=b'9', second, third]) = text.first_chunk()
        && !(second.is_ascii_digit() & third.is_ascii_digit())
    {
        return Some(&text[1 + usize::from(second.is_ascii_digit())..]);
    }
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let len = digits.iter().position(|byte| !byte.is_ascii_digit())?;
    (len == 1 || len > 1 && digits[0] != b'0').then(|| &digits[len..])
}
