//! Appends records to a file in the encoding and with the line endings that it already has.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use supertoe::records::{self, Block, Blocks};

/// How much of a file is searched for its first line ending.
const SAMPLE: u64 = 64 << 10;

/// Checks that [`append`] can be expected to work, and leaves the file as it is.
pub fn check(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let mut file = open(path)?;
            if file.metadata()?.is_file() {
                FileStyle::of(&file).map(drop)
            } else {
                file.write(&[]).map(drop)
            }
        }
        Err(error) => Err(error),
    }
}

/// Appends `record` as a line of its own. Returns the line's number, unless the file is a device
/// or a pipe. A write that fails part of the way is taken back.
pub fn append(path: &Path, record: &str) -> io::Result<Option<u64>> {
    let mut file = open(path)?;
    if !file.metadata()?.is_file() {
        return writeln!(file, "{record}").map(|()| None);
    }
    // Where the file system has locks, two players who share a file take turns.
    let _ = file.lock();
    let FileStyle { encoding, ending, lacks_ending } = FileStyle::of(&file)?;
    let lines = count_lines(&file)?;
    let text = format!("{}{record}{ending}", if lacks_ending { ending } else { "" });
    let len = file.metadata()?.len();
    if let Err(error) = file.write_all(&encoding.encode(&text)).and_then(|()| file.sync_data()) {
        let _ = file.set_len(len);
        return Err(error);
    }
    Ok(Some(lines + 1))
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

fn count_lines(mut file: &File) -> io::Result<u64> {
    file.rewind()?;
    let mut blocks = Blocks::new(records::decode(Box::new(file.try_clone()?))?, SAMPLE as usize);
    let (mut block, mut lines) = (Block::default(), 0);
    while blocks.read(&mut block)? {
        lines += block.lines().count() as u64;
    }
    Ok(lines)
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn(u16) -> [u8; 2]),
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16(bytes) => text.encode_utf16().flat_map(bytes).collect(),
        }
    }
}

/// How a file is written.
struct FileStyle {
    encoding: Encoding,
    ending: &'static str,
    /// Whether its last line is unfinished.
    lacks_ending: bool,
}

impl FileStyle {
    fn of(mut file: &File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        let mut read = |start, limit| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
        };
        let (head, tail) = (read(0, SAMPLE)?, read(len.saturating_sub(2), 2)?);
        let encoding = match head[..] {
            [0xFF, 0xFE, ..] => Encoding::Utf16(u16::to_le_bytes),
            [0xFE, 0xFF, ..] => Encoding::Utf16(u16::to_be_bytes),
            _ => Encoding::Utf8,
        };
        let mut text = Vec::new();
        records::decode(Box::new(Cursor::new(head)))?.read_to_end(&mut text)?;
        let is_torn = matches!(encoding, Encoding::Utf16(_)) && !len.is_multiple_of(2);
        if is_torn || text.iter().take(2).any(|&byte| byte == 0) {
            let cause = "it is neither UTF-8 nor whole UTF-16 with a byte-order mark";
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        let ending = match memchr::memchr2(b'\n', b'\r', &text).map(|end| &text[end..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let is_ended = ["\n", "\r"].iter().any(|end| tail.ends_with(&encoding.encode(end)));
        Ok(Self { encoding, ending, lacks_ending: !text.is_empty() && !is_ended })
    }
}
