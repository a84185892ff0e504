//! Appends records to a file in the encoding and with the line endings that it already has.

mod pipe;
mod prose;
mod style;
mod write;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use supertoe::Game;
use supertoe::records::{self, FileKind, Reader};

use style::FileStyle;

/// A `game` as a line of a plain list, without its ending.
pub fn line(game: &Game<'_>) -> String {
    records::line(game).expect("any game from the empty board can be a line")
}

/// Somewhere to save records, one a line.
pub struct Appender {
    path: PathBuf,
    /// A pipe or a device stays open, so that its reader does not see it close between records. A
    /// file is opened anew for each record, since others may be adding to it too.
    stream: Option<File>,
}

/// A line that has been saved. If it went to a file, that file stays locked while this value lives.
pub struct Saved(Option<File>);

impl Appender {
    /// Checks that records can be added to `path`, and leaves a file there as it is.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let appender = Self::reopen(path)?;
        if appender.is_file() && path.exists() {
            File::open(path).and_then(prose::refuse).with_context(|| unwritable(path))?;
        }
        Ok(appender)
    }

    /// As [`open`](Self::open), for a caller that checks the lines of a file itself.
    pub fn reopen(path: &Path) -> anyhow::Result<Self> {
        let stream = match File::create_new(path) {
            Ok(_) => fs::remove_file(path).map(|()| None),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            Err(_) if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) => {
                pipe::open(path).map(Some)
            }
            Err(_) => open_file(path).and_then(|file| FileStyle::of(&file)).map(|_| None),
        };
        Ok(Self { path: path.into(), stream: stream.with_context(|| unwritable(path))? })
    }

    /// Whether it can be read again, as a pipe or a device can't.
    pub fn is_file(&self) -> bool {
        self.stream.is_none()
    }

    /// Whether the file's last line has no line ending.
    pub fn has_unfinished_line(&self) -> bool {
        File::open(&self.path).and_then(|file| FileStyle::of(&file)).is_ok_and(|it| it.lacks_ending)
    }

    /// Removes the file's last line if it has no line ending.
    pub fn drop_unfinished_line(&self) -> anyhow::Result<()> {
        let cut = |file: File| {
            let _ = file.lock();
            let start = FileStyle::of(&file)?.unfinished_line(&file)?;
            start.map_or(Ok(()), |start| file.set_len(start))
        };
        open_file(&self.path).and_then(cut).with_context(|| unwritable(&self.path))
    }

    /// Appends `record` as lines of its own, whole or not at all. Calls `on_wait` before it waits
    /// for another program's lock.
    pub fn append(&mut self, record: &str, on_wait: impl FnOnce()) -> anyhow::Result<Saved> {
        let file = match &mut self.stream {
            Some(stream) => stream.write_all(format!("{record}\n").as_bytes()).map(|()| None),
            None => append_to_file(&self.path, record, on_wait).map(Some),
        };
        file.map(Saved).with_context(|| unwritable(&self.path))
    }
}

impl Saved {
    /// The line's number, if it is in a file. Counting can take long in a large one.
    pub fn line(self) -> Option<u64> {
        let mut file = self.0?;
        file.rewind().ok()?;
        let (mut reader, mut lines) = (Reader::new(file).kind(FileKind::List), 0);
        while let Some(block) = reader.read().ok()? {
            lines += block.entries().count() as u64;
        }
        Some(lines)
    }
}

fn unwritable(path: &Path) -> String {
    format!("can't save to {}", path.display())
}

fn append_to_file(path: &Path, record: &str, on_wait: impl FnOnce()) -> io::Result<File> {
    let mut file = open_file(path)?;
    // Where the file system has locks, programs that share a file take turns.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        on_wait();
        let _ = file.lock();
    }
    let line = FileStyle::of(&file)?.line(record);
    write::append_whole(&mut file, &line).map(|()| file)
}

fn open_file(path: &Path) -> io::Result<File> {
    // Windows does not let a handle that is for appending cut its file short.
    File::options()
        .read(true)
        .write(true)
        .append(!cfg!(windows))
        .create(true)
        .truncate(false)
        .open(path)
}
