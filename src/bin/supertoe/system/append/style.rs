//! How a file is written: its encoding and its line endings.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use supertoe::records::Reader;

/// How much of a file is searched for its first line ending.
const SAMPLE: u64 = 64 << 10;

/// Turns text into the bytes of one encoding.
type Encode = fn(&str) -> Vec<u8>;

pub struct FileStyle {
    encode: Encode,
    ending: &'static str,
    /// Whether its last line is unfinished.
    pub lacks_ending: bool,
}

impl FileStyle {
    /// Reads the style of `file`. Fails unless that is a plain list, as a new line would spoil any
    /// other.
    pub fn of(mut file: &File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        let mut read = |start, limit| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
        };
        let (head, tail) = (read(0, SAMPLE)?, read(len.saturating_sub(2), 2)?);
        let encode: Encode = match head[..] {
            [0xFF, 0xFE, ..] => |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => |text| text.into(),
        };
        let [lf, cr] = ["\n", "\r"].map(encode);

        let mut reader = Reader::new(&head[..]);
        let has_lines = reader.read().map(|block| block.is_some());
        let is_torn = !len.is_multiple_of(lf.len() as u64);
        if let Some(what) = reader.description().or(is_torn.then_some("UTF-16 that is cut short")) {
            let cause = format!("it is {what}, and games are saved only to a plain list");
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }

        let mut units = head.chunks(lf.len()).skip_while(|&unit| unit != lf && unit != cr);
        let ending = match (units.next() == Some(&cr), units.next() == Some(&lf)) {
            (true, true) => "\r\n",
            (true, false) => "\r",
            (false, _) => "\n",
        };
        let lacks_ending = has_lines? && !tail.ends_with(&lf) && !tail.ends_with(&cr);
        Ok(Self { encode, ending, lacks_ending })
    }

    /// Where the last line of `file` starts, if it is unfinished.
    pub fn unfinished_line(&self, mut file: &File) -> io::Result<Option<u64>> {
        if !self.lacks_ending {
            return Ok(None);
        }
        let endings = ["\n", "\r"].map(self.encode);
        let (mut unit, mut start) = (endings[0].clone(), file.metadata()?.len());
        while let Some(before) = start.checked_sub(unit.len() as u64) {
            file.seek(SeekFrom::Start(before))?;
            file.read_exact(&mut unit)?;
            if endings.contains(&unit) {
                break;
            }
            start = before;
        }
        Ok(Some(start))
    }

    /// The bytes that add `text` to the file as lines of its own.
    pub fn line(&self, text: &str) -> Vec<u8> {
        let Self { encode, ending, lacks_ending } = *self;
        let text = text.replace('\n', ending);
        encode(&format!("{}{text}{ending}", if lacks_ending { ending } else { "" }))
    }
}
