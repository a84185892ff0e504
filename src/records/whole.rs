//! The text of a single record.

use std::io::{self, Read};

use crate::Parser;

use super::{CellError, Line};

/// A whole file, or a whole line, as one record.
#[derive(Debug, Default)]
pub struct Whole {
    /// Comments are overwritten with spaces, so everything else keeps its line and column.
    pub text: Vec<u8>,
    /// The comment on the record's last line.
    pub label: Option<String>,
    /// The first such comment.
    pub cell_error: Option<CellError>,
}

impl From<Line<'_>> for Whole {
    fn from(line: Line<'_>) -> Self {
        let label = line.label().map(String::from);
        Self { text: line.record().to_vec(), label, cell_error: line.cell_error() }
    }
}

impl Whole {
    /// Reads `stream` to its end, or just far enough for the parser to refuse it as too long.
    pub fn read(stream: impl Read) -> io::Result<Self> {
        let mut text = Vec::new();
        stream.take((Parser::MAX_BYTES + "\r\n".len() + 1) as u64).read_to_end(&mut text)?;
        let ending = [&b"\r\n"[..], b"\n", b"\r"].into_iter().find(|end| text.ends_with(end));
        text.truncate(text.len() - ending.map_or(0, <[u8]>::len));

        let (mut label, mut cell_error) = (None, None);
        let (mut start, mut number) = (0, 1);
        while start < text.len() {
            let mut rest = &text[start..];
            let line = Line::take(&mut rest, number);
            if !line.is_blank() {
                label = line.label().map(String::from);
            }
            cell_error = cell_error.or(line.cell_error());
            let comment = start + line.record().len()..start + line.text.len();
            (start, number) = (text.len() - rest.len(), number + 1);
            text[comment].fill(b' ');
        }
        Ok(Self { text, label, cell_error })
    }
}
