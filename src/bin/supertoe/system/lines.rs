//! The lines of a protocol, read in bounded memory.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use memchr::memchr2;

/// The most bytes of a line. The longest game's `position` command takes a sixth of this.
const MAX_LINE: usize = 16 << 10;

/// Replaces the end of a line that is too long, so that the start is not taken for a whole command.
const CUT: &str = " …";

/// Lines that end in LF, CR or both. A line that is too long is given as soon as it reaches the limit,
/// and the rest of it is dropped.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// Whether the rest of the present line is to be dropped.
    is_cut: bool,
    /// Whether the last line ended in CR, so that an LF belongs to it.
    follows_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::new(reader), is_cut: false, follows_cr: false }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = String;

    /// The next line. A stream that can't be read has ended.
    fn next(&mut self) -> Option<String> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) if line.is_empty() => return None,
                Ok([]) | Err(_) => break,
                Ok(buffer) => buffer,
            };
            let end = memchr2(b'\n', b'\r', buffer);
            let len = end.unwrap_or(buffer.len());
            let is_dropped = self.is_cut || self.follows_cr && buffer[0] == b'\n';
            if !is_dropped {
                line.extend_from_slice(&buffer[..len]);
            }
            self.follows_cr = buffer.get(len) == Some(&b'\r');
            self.reader.consume(len + usize::from(end.is_some()));
            if is_dropped {
                self.is_cut &= end.is_none();
                continue;
            }
            let is_long = line.len() > MAX_LINE;
            if is_long {
                line.truncate(MAX_LINE);
                line.extend(CUT.bytes());
            }
            if is_long || end.is_some() {
                self.is_cut = end.is_none();
                break;
            }
        }
        Some(String::from_utf8_lossy(&line).into())
    }
}

/// `line` without whitespace around it or a byte-order mark, unless that leaves nothing.
pub fn trimmed(line: &str) -> Option<&str> {
    Some(line.trim_start_matches('\u{FEFF}').trim()).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn any_ending_ends_a_line() {
        let lines = Lines::new("\u{FEFF}a\r\n\n b \rc\nd".as_bytes());
        assert_eq!(lines.collect::<Vec<_>>(), ["\u{FEFF}a", "", " b ", "c", "d"]);
        assert_eq!(["\u{FEFF}a", " ", " b "].map(trimmed), [Some("a"), None, Some("b")]);
    }

    #[test]
    fn a_long_line_is_given_once_and_without_waiting_for_its_end() {
        assert_eq!(Lines::new(io::repeat(b'x')).next().unwrap().len(), MAX_LINE + CUT.len());
        let lines = Lines::new(io::repeat(b'x').take(1 << 20).chain(&b"\nnext"[..]));
        assert_eq!(lines.skip(1).collect::<Vec<_>>(), ["next"]);
    }
}
