//! The most that one submission may put into its private folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::ensure;

const MAX_MEBIBYTES: u64 = 256;
const MAX_FILES: u64 = 20_000;

/// What has been used so far.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    bytes: u64,
    files: u64,
}

impl Quota {
    /// Counts so many `files` with so many `bytes` in all.
    pub fn charge(&mut self, files: u64, bytes: u64) -> anyhow::Result<()> {
        self.files += files;
        self.bytes = self.bytes.saturating_add(bytes);
        ensure!(self.files <= MAX_FILES, "it holds over {MAX_FILES} files, which is the limit");
        ensure!(
            self.bytes <= MAX_MEBIBYTES << 20,
            "it holds over {MAX_MEBIBYTES} MiB, which is the limit"
        );
        Ok(())
    }

    /// Writes a file with `content`, and the folders that lead to it. It stops at the limit, whatever
    /// size the content is said to have.
    pub fn write(&mut self, path: &Path, content: impl Read) -> anyhow::Result<File> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut options = File::options();
        // Any file may be a script, and a zip from Windows does not say which.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let mut file = options.write(true).create(true).truncate(true).open(path)?;
        let room = (MAX_MEBIBYTES << 20).saturating_sub(self.bytes);
        self.charge(1, io::copy(&mut content.take(room + 1), &mut file)?)?;
        Ok(file)
    }
}
