//! Keeps two runs of one match from both playing the games that its file lacks.

use std::env;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{self, Path, PathBuf};

/// A lock on a temporary file. The file of games can't stay locked, as others may add to it.
pub struct Claim {
    path: PathBuf,
    lock: Option<File>,
    /// Whether another process has the claim.
    pub is_taken: bool,
}

impl Claim {
    /// Claims the match with this `id` in the file of `games`, where the system has locks.
    pub fn new(id: &str, games: &Path) -> Self {
        let games = path::absolute(games).unwrap_or(games.into());
        let folder = games.parent().and_then(|folder| folder.canonicalize().ok());
        let hash =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((folder, games.file_name()));
        let path = env::temp_dir().join(format!("supertoe-{id}-{hash:016x}.lock"));
        let file = File::create_new(&path).or_else(|_| File::open(&path)).ok();
        let is_taken =
            matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
        Self { path, lock: file.filter(|_| !is_taken), is_taken }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
