//! Appends records to a file in the encoding and with the line endings that it already has.

mod pipe;
mod style;
mod write;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use supertoe::records::Reader;

use style::FileStyle;

/// Somewhere to save records, one a line.
pub enum Archive {
    /// A file, which is opened anew for each record, since others may be adding to it too.
    File(PathBuf),
    /// A pipe or a device, which stays open so that its reader sees no end between records.
    Stream(File),
}

impl Archive {
    /// Checks that records can be added to `path`, and leaves a file there as it is.
    pub fn open(path: &Path) -> io::Result<Self> {
        match File::create_new(path) {
            Ok(_) => fs::remove_file(path)?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) => {
                return pipe::open(path).map(Self::Stream);
            }
            Err(_) => _ = FileStyle::of(&open_file(path)?)?,
        }
        Ok(Self::File(path.into()))
    }

    /// Appends `record` as a line of its own, whole or not at all. Returns the line's number, if it
    /// is in a file. Calls `on_wait` before it waits for another program's lock.
    pub fn append(&mut self, record: &str, on_wait: impl FnOnce()) -> io::Result<Option<u64>> {
        let mut file = match self {
            Self::File(path) => open_file(path)?,
            Self::Stream(stream) => {
                return stream.write_all(format!("{record}\n").as_bytes()).map(|()| None);
            }
        };
        // Where the file system has locks, programs that share a file take turns.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            on_wait();
            let _ = file.lock();
        }
        let line = FileStyle::of(&file)?.line(record);
        write::append_whole(&mut file, &line)?;
        // Counting can take long in a large file, so it comes once the record is safe.
        Ok(count_lines(&file).ok())
    }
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

fn count_lines(mut file: &File) -> io::Result<u64> {
    file.rewind()?;
    let (mut reader, mut lines) = (Reader::new(file).plain(), 0);
    while let Some(block) = reader.read()? {
        lines += block.entries().count() as u64;
    }
    Ok(lines)
}
