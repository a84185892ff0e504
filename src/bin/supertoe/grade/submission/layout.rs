//! Finds a submission's own folder among those that a course site or a zip has put around it.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use super::archive;

/// What is in `folder`, as far as that can be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    folder.read_dir().into_iter().flatten().flatten()
}

/// The way from `folder` through those that only wrap the submission. It stops before one that
/// `is_named`, which is a part of the submission.
pub fn wrapping(folder: &Path, is_named: impl Fn(&OsStr) -> bool) -> PathBuf {
    let mut way = PathBuf::new();
    loop {
        match &entries(&folder.join(&way)).collect::<Vec<_>>()[..] {
            [only] if only.path().is_dir() && !is_named(&only.file_name()) => {
                way.push(only.file_name());
            }
            _ => return way,
        }
    }
}

/// The way from `folder` to the nearest one that `is_wanted`, unless two are as near. It follows no link.
pub fn nearest(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let is_inner = |entry: &DirEntry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !archive::is_mac_metadata(&entry.file_name())
    };
    let mut level = vec![folder.to_owned()];
    while !level.is_empty() {
        match level.iter().filter(|path| is_wanted(path)).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return only.strip_prefix(folder).ok().map(Into::into),
            _ => return None,
        }
        let inner = level.iter().flat_map(|path| entries(path)).filter(is_inner);
        level = inner.map(|entry| entry.path()).collect();
    }
    None
}
