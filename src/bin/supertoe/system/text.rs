//! Decodes what students' programs and their sources hold, which need not be UTF-8.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
