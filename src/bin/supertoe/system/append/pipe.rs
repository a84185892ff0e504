//! Opens a pipe or a device for writing.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens `path` for writing alone, so that what is written can only go to another program. A named
/// pipe gets a moment to find its reader, which the shell may still be starting.
#[cfg(unix)]
pub fn open(path: &Path) -> io::Result<File> {
    use std::time::Duration;

    use rustix::fs::{Mode, OFlags, fcntl_setfl};
    use rustix::io::Errno;

    let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    for _ in 0..100 {
        match rustix::fs::open(path, flags, Mode::empty()) {
            Err(Errno::NXIO) => std::thread::sleep(Duration::from_millis(20)),
            opened => {
                let mut file = File::from(opened?);
                fcntl_setfl(&file, OFlags::APPEND)?;
                // A device that is always full says so even to an empty write.
                return io::Write::write(&mut file, &[]).map(|_| file);
            }
        }
    }
    Err(io::Error::other("no program is reading from it"))
}

#[cfg(not(unix))]
pub fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}
