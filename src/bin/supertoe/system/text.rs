//! The one place where bytes become text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Part of a line or of a file. Bytes that are not UTF-8 become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode_without_bom_handling(bytes).0
}

/// All of a program's output, and whether that was UTF-16. `grade` names UTF-16 as a fault, and
/// .NET writes it with no byte-order mark, so its zero bytes have to show it.
pub fn decode_output(bytes: &[u8]) -> (String, bool) {
    let unless_marked = match bytes {
        [1..=0x7F, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, 0, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, _) = unless_marked.decode(bytes);
    (text.into_owned(), encoding != UTF_8)
}

/// The text of a source file, as the C# compiler reads it on a Western Windows.
pub fn decode_source(bytes: &[u8]) -> String {
    let unless_marked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    unless_marked.decode(bytes).0.into_owned()
}
