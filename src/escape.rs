//! Keeps users' text from acting on the terminal, spreadsheet or program that it is written to.
//!
//! ```
//! use supertoe::escape;
//!
//! assert_eq!(escape::controls("red\x1b[31m"), r"red\u{1b}[31m");
//!
//! let mut row = Vec::new();
//! escape::tsv_cell("=5\" board", &mut row);
//! assert_eq!(row, br#""'=5"" board""#);
//! ```

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Control characters, and the Unicode ones that break a line or set its direction.
pub(crate) fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
        )
}

/// Whether `text` is all printable ASCII, with no quote or backslash, so that nothing is escaped.
#[inline(always)]
fn is_plain(text: &str) -> bool {
    const ONES: u64 = u64::MAX / 0xFF;
    // Eight bytes are tested at once: any other sets its top bit in one of these terms.
    let are_plain = |bytes: u64| {
        let below = |bytes: u64, limit: u8| bytes.wrapping_sub(ONES * u64::from(limit));
        let equal = |byte: u8| below(bytes ^ (ONES * u64::from(byte)), 1);
        let above = bytes | bytes.wrapping_add(ONES);
        (below(bytes, b' ') | above | equal(b'"') | equal(b'\\')) & ONES << 7 == 0
    };
    let (bytes, number) = (text.as_bytes(), |&eight: &[u8; 8]| u64::from_le_bytes(eight));
    match bytes.last_chunk() {
        Some(last) => {
            are_plain(number(last)) && bytes.as_chunks().0.iter().map(number).all(are_plain)
        }
        None => are_plain(bytes.iter().fold(ONES << 6, |all, &byte| all << 8 | u64::from(byte))),
    }
}

/// Appends `text`, but has `escape` write the active characters, quotes and backslashes.
#[inline(never)]
fn append(text: &str, out: &mut Vec<u8>, escape: impl Fn(char, &mut Vec<u8>)) {
    for character in text.chars() {
        if is_active(character) || matches!(character, '"' | '\\') {
            escape(character, out);
        } else {
            out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}

/// `text` with its control characters written as `\t`, `\n`, `\r` or `\u{1b}`.
#[must_use]
pub fn controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_active(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// Appends `text` as a cell of a TSV file. Its [`controls`] are spelled out, it gets a `'` in front
/// if a spreadsheet would take it for a formula, and it is quoted as in CSV if it holds a `"`.
#[inline]
pub fn tsv_cell(text: &str, out: &mut Vec<u8>) {
    if is_plain(text) && !text.starts_with([' ', '=', '+', '-', '@']) {
        return out.extend_from_slice(text.as_bytes());
    }
    let quote = text.contains('"').then_some(b'"');
    out.extend(quote);
    if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@']) && text != "-" {
        out.push(b'\'');
    }
    append(text, out, |character, out| match character {
        '"' => out.extend_from_slice(b"\"\""),
        '\\' => out.push(b'\\'),
        _ => out.extend(character.escape_default().map(|ascii| ascii as u8)),
    });
    out.extend(quote);
}

/// Appends `text` as a JSON string, with its quotes. Every control character is escaped, not only
/// those that JSON demands.
#[inline]
pub fn json_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    if is_plain(text) {
        out.extend_from_slice(text.as_bytes());
    } else {
        append(text, out, json_escape);
    }
    out.push(b'"');
}

fn json_escape(character: char, out: &mut Vec<u8>) {
    match character {
        '\x08' => out.extend_from_slice(br"\b"),
        '\x0C' => out.extend_from_slice(br"\f"),
        '"' | '\\' | '\t' | '\n' | '\r' => out.extend(character.escape_default().map(|c| c as u8)),
        _ => {
            let digit = |shift: u32| b"0123456789abcdef"[character as usize >> shift & 0xF];
            out.extend([b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]);
        }
    }
}

/// Writes `value` as a line of JSON, with its strings escaped as by [`json_string`].
///
/// ```
/// let mut line = Vec::new();
/// supertoe::escape::json_line(&["a\u{202e}"], &mut line)?;
/// assert_eq!(line, b"[\"a\\u202e\"]\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `sink` does, or if `value` has no form in JSON.
pub fn json_line(value: &impl Serialize, mut sink: impl Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut sink, Escaping(Vec::new())))?;
    sink.write_all(b"\n")
}

/// Escapes the characters that serde leaves as they are. It holds a buffer for that.
struct Escaping(Vec<u8>);

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        sink: &mut W,
        text: &str,
    ) -> io::Result<()> {
        self.0.clear();
        json_string(text, &mut self.0);
        sink.write_all(&self.0[1..self.0.len() - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: fn(&str, &mut Vec<u8>), text: &str) -> String {
        let mut out = Vec::new();
        write(text, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn control_characters_are_spelled_out() {
        let text = "a\tb\x1b[0m\u{9b}\u{202e}\u{200f}\u{61c}é";
        let spelled = r"a\tb\u{1b}[0m\u{9b}\u{202e}\u{200f}\u{61c}é";
        assert_eq!([controls(text).into_owned(), written(tsv_cell, text)], [spelled; 2]);
    }

    #[test]
    fn only_cells_that_a_spreadsheet_would_act_on_are_guarded() {
        for guarded in ["=1+1", "+1", "-1", "@a", " =1"] {
            assert_eq!(written(tsv_cell, guarded), format!("'{guarded}"));
        }
        for plain in ["-", "", "a=1", r"games\a.txt"] {
            assert_eq!(written(tsv_cell, plain), plain);
        }
    }

    #[test]
    fn a_character_to_escape_is_found_at_every_place_in_a_text_of_any_length() {
        for (before, after) in (0..20).flat_map(|before| (0..20).map(move |after| (before, after)))
        {
            let text = |middle| ["a".repeat(before), "b".repeat(after)].join(middle);
            assert!(is_plain(&text(" ~")) && is_plain(&text("")));
            assert!(["\x1F", "\x7F", "\"", "\\", "é"].iter().all(|it| !is_plain(&text(it))));
        }
    }

    #[test]
    fn a_cell_with_a_quote_is_quoted() {
        assert_eq!(written(tsv_cell, r#"5" board"#), r#""5"" board""#);
        assert_eq!(written(tsv_cell, r#""Deep" Toe"#), r#""""Deep"" Toe""#);
        assert_eq!(written(tsv_cell, r#""=1""#), r#""""=1""""#);
    }

    #[test]
    fn json_reads_back_equal_and_has_nothing_active() {
        let text: String = ('\0'..='\u{2100}').chain(['😀']).collect();
        let json = written(json_string, &text);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
        assert!(!json.contains(is_active));
        assert_eq!(written(json_string, "\x7f\u{85}\u{2028}"), r#""\u007f\u0085\u2028""#);
    }
}
