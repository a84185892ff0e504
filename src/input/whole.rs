//! A whole file as one record.

use std::io::{self, Read};

use supertoe::Parser;

use super::Lines;

/// The text of a file that holds one record, and its label.
#[derive(Debug, Default)]
pub struct Whole {
    /// Comments are overwritten with spaces, so everything else keeps its line and column.
    pub text: Vec<u8>,
    /// The comment on the record's last line.
    pub label: Option<String>,
}

impl Whole {
    /// Reads `stream` to its end, or just far enough for the parser to refuse it as too long.
    pub fn read(stream: impl Read) -> io::Result<Self> {
        let mut text = Vec::new();
        stream.take((Parser::MAX_BYTES + "\r\n".len() + 1) as u64).read_to_end(&mut text)?;
        let ending = [&b"\r\n"[..], b"\n", b"\r"].into_iter().find(|end| text.ends_with(end));
        text.truncate(text.len() - ending.map_or(0, <[u8]>::len));

        let (mut label, mut start) = (None, 0);
        loop {
            let mut lines = Lines::new(&text[start..]);
            let Some(line) = lines.next() else { return Ok(Self { text, label }) };
            if !line.is_blank() {
                label = line.label().map(String::from);
            }
            let comment = start + line.record().len()..start + line.text.len();
            start = text.len() - lines.bytes_left();
            text[comment].fill(b' ');
        }
    }
}
