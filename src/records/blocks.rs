//! Cuts a stream into blocks of whole lines, in bounded memory.

use std::io::{self, ErrorKind, Read};

use crate::Parser;

use super::Line;

/// Whole lines from a stream. Its memory is used again for the next block.
#[derive(Debug, Default)]
pub struct Block {
    /// Stays at its greatest length, so that it is zeroed only once.
    buffer: Vec<u8>,
    len: usize,
    first_line: u64,
}

impl Block {
    pub fn lines(&self) -> Lines<'_> {
        Lines { rest: &self.buffer[..self.len], number: self.first_line }
    }

    /// The next `len` bytes after those in use.
    fn room(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() < self.len + len {
            self.buffer.resize(self.len + len, 0);
        }
        &mut self.buffer[self.len..][..len]
    }
}

/// The lines of a text, which end in LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a [u8],
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, number: 1 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| {
            self.number += 1;
            Line::take(&mut self.rest, self.number - 1)
        })
    }
}

/// What is left of a line that was handed out before all of it had been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leftover {
    Nothing,
    /// The line ended in a CR, so an LF that comes next belongs to it.
    LineFeed,
    /// The line was past the limit.
    RestOfLine,
}

/// Reads blocks, each as soon as a line is complete, however little of the stream has come.
#[derive(Debug)]
pub struct Blocks<R> {
    stream: R,
    read_size: usize,
    /// The start of a line whose end has not been read.
    carried: Vec<u8>,
    leftover: Leftover,
    next_line: u64,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    /// Reads `read_size` bytes at a time, which bounds a block unless a line is longer.
    pub fn new(stream: R, read_size: usize) -> Self {
        let leftover = Leftover::Nothing;
        Self { stream, read_size, carried: Vec::new(), leftover, next_line: 1, ended: false }
    }

    /// Replaces `block` with the next lines. Returns `false` when there are none.
    ///
    /// A line past [`Parser::MAX_BYTES`] is cut off shortly after that.
    pub fn read(&mut self, block: &mut Block) -> io::Result<bool> {
        block.first_line = self.next_line;
        block.len = 0;
        block.room(self.carried.len()).copy_from_slice(&self.carried);
        block.len = self.carried.len();
        self.carried.clear();
        while !self.ended {
            let start = block.len;
            self.read_more(block)?;
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', &block.buffer[start..block.len]) {
                let (lines, rest) = block.buffer[..block.len].split_at(start + last + 1);
                self.carried.extend_from_slice(rest);
                self.next_line += count_line_ends(lines);
                if rest.is_empty() && lines.ends_with(b"\r") {
                    self.leftover = Leftover::LineFeed;
                }
                block.len = lines.len();
                break;
            }
            if block.len > Parser::MAX_BYTES {
                self.leftover = Leftover::RestOfLine;
                self.next_line += 1;
                break;
            }
        }
        Ok(block.len > 0)
    }

    fn read_more(&mut self, block: &mut Block) -> io::Result<()> {
        let room = block.room(self.read_size);
        let len = match self.stream.read(room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.ended = len == 0;
        let skipped = self.skip_leftover(&room[..len]);
        if skipped > 0 {
            room.copy_within(skipped..len, 0);
        }
        block.len += len - skipped;
        Ok(())
    }

    /// How many of the `fresh` bytes belong to a line that was handed out already.
    fn skip_leftover(&mut self, fresh: &[u8]) -> usize {
        let mut skipped = 0;
        if self.leftover == Leftover::RestOfLine {
            let Some(end) = memchr::memchr2(b'\n', b'\r', fresh) else { return fresh.len() };
            self.leftover =
                if fresh[end] == b'\r' { Leftover::LineFeed } else { Leftover::Nothing };
            skipped = end + 1;
        }
        if self.leftover == Leftover::LineFeed && skipped < fresh.len() {
            self.leftover = Leftover::Nothing;
            skipped += usize::from(fresh[skipped] == b'\n');
        }
        skipped
    }
}

fn count_line_ends(text: &[u8]) -> u64 {
    let lone_returns =
        memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line's number, and its text unless that is past the limit.
    fn read_all(stream: impl Read, read_size: usize) -> Vec<(u64, Option<Vec<u8>>)> {
        let (mut blocks, mut block) = (Blocks::new(stream, read_size), Block::default());
        let mut lines = Vec::new();
        while blocks.read(&mut block).unwrap() {
            assert!(block.buffer.len() <= Parser::MAX_BYTES + read_size);
            lines.extend(block.lines().map(|line| {
                (line.number, (line.text.len() <= Parser::MAX_BYTES).then(|| line.text.to_vec()))
            }));
        }
        lines
    }

    #[test]
    fn lines_are_the_same_wherever_the_reads_fall() {
        let text = b"a\r\n\r\nbc\rd\n\n\r\ref # g\r\nh";
        let lines = ["a", "", "bc", "d", "", "", "", "ef # g", "h"];
        let expected: Vec<_> = (1..).zip(lines.map(|line| Some(line.into()))).collect();
        for read_size in 1..=text.len() {
            assert_eq!(read_all(&text[..], read_size), expected, "{read_size} bytes a read");
        }
    }

    #[test]
    fn a_line_past_the_limit_is_cut_off_and_keeps_its_number() {
        let long = io::repeat(b'x').take(Parser::MAX_BYTES as u64 + 3_000_000);
        let stream = b"a\n".chain(long).chain(&b"\r"[..]).chain(&b"\nb\n"[..]);
        let expected = [(1, Some(b"a".to_vec())), (2, None), (3, Some(b"b".to_vec()))];
        assert_eq!(read_all(stream, 1 << 20), expected);
    }
}
