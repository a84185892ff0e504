//! Adds bytes to a file whole or not at all, since part of a record can read as a valid game.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

/// The code of an I/O error on Unix, for which `ErrorKind` has no name.
const EIO: i32 = 5;

/// What is needed of a file, so that tests can make each step fail.
pub trait Storage: Write + Seek {
    fn sync(&mut self) -> io::Result<()>;

    fn truncate(&mut self, len: u64) -> io::Result<()>;
}

impl Storage for File {
    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.set_len(len)
    }
}

pub fn append_whole(file: &mut impl Storage, bytes: &[u8]) -> io::Result<()> {
    let len = file.seek(SeekFrom::End(0))?;
    let written = file.write_all(bytes).and_then(|()| match file.sync() {
        Err(error) if means_loss(&error) => Err(error),
        _ => Ok(()),
    });
    written.map_err(|error| match file.truncate(len) {
        Ok(()) => error,
        Err(_) => io::Error::new(error.kind(), format!("{error}; its last line may be cut short")),
    })
}

/// Whether a failed sync means that the data did not reach the disk. Otherwise the file system
/// just can't sync, and each has its own error for that.
fn means_loss(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
        || cfg!(unix) && error.raw_os_error() == Some(EIO)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file that starts as `old\n`, has room for `capacity` bytes and fails to sync.
    struct Disk {
        bytes: Vec<u8>,
        capacity: usize,
        sync_error: ErrorKind,
    }

    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.bytes.write(&bytes[..bytes.len().min(self.capacity - self.bytes.len())])
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Seek for Disk {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Ok(self.bytes.len() as u64)
        }
    }

    impl Storage for Disk {
        fn sync(&mut self) -> io::Result<()> {
            Err(self.sync_error.into())
        }

        fn truncate(&mut self, len: u64) -> io::Result<()> {
            self.bytes.truncate(len as usize);
            Ok(())
        }
    }

    fn append(capacity: usize, sync_error: ErrorKind) -> (bool, String) {
        let mut disk = Disk { bytes: b"old\n".into(), capacity, sync_error };
        (append_whole(&mut disk, b"new\n").is_ok(), String::from_utf8(disk.bytes).unwrap())
    }

    #[test]
    fn a_line_stays_where_the_file_system_cannot_sync() {
        for kind in [ErrorKind::Unsupported, ErrorKind::InvalidInput, ErrorKind::Other] {
            assert_eq!(append(8, kind), (true, "old\nnew\n".into()));
        }
    }

    #[test]
    fn a_line_that_does_not_fit_is_taken_back() {
        assert_eq!(append(6, ErrorKind::Unsupported), (false, "old\n".into()));
        assert_eq!(append(8, ErrorKind::StorageFull), (false, "old\n".into()));
    }
}
