//! The text around a fault.

use std::ops::Range;

use crate::escape;

/// The most columns that are shown before the fault, of the fault, and after it.
const CONTEXT: usize = 24;

/// A short, printable part of the line on which `span` starts, and where the span is in it.
#[must_use]
pub fn excerpt(text: &[u8], span: Range<usize>) -> (String, Range<usize>) {
    let before = &text[..span.start];
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    let rest = &text[span.start..];
    let line = rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())].trim_ascii_end();
    let (marked, after) = line.split_at(span.len().min(line.len()));

    let mut excerpt = tail(&before[start..]);
    let mark_start = excerpt.len();
    excerpt += &head(marked);
    let mark = mark_start..excerpt.len();
    if !excerpt[mark.clone()].ends_with('…') {
        excerpt += &head(after);
    }
    (excerpt, mark)
}

/// Bytes enough for more than [`CONTEXT`] characters, even if one is cut in two.
const WINDOW: usize = 4 * (CONTEXT + 2);

fn printable(bytes: &[u8]) -> Vec<char> {
    escape::controls(&String::from_utf8_lossy(bytes)).chars().collect()
}

fn head(bytes: &[u8]) -> String {
    let characters = printable(&bytes[..bytes.len().min(WINDOW)]);
    let cut = (characters.len() > CONTEXT).then_some('…');
    characters.into_iter().take(CONTEXT).chain(cut).collect()
}

fn tail(bytes: &[u8]) -> String {
    let characters = printable(&bytes[bytes.len().saturating_sub(WINDOW)..]);
    let skipped = characters.len().saturating_sub(CONTEXT);
    (skipped > 0).then_some('…').into_iter().chain(characters.into_iter().skip(skipped)).collect()
}
