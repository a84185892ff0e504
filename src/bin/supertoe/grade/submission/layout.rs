//! Finds a submission's own folder among those that a course site or a zip has put around it.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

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

/// The ways from `folder` to the nearest ones that are `wanted`. They lead through no link, and no hidden
/// folder.
pub fn nearest(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let is_inner = |entry: &DirEntry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut ways = vec![PathBuf::new()];
    while !ways.is_empty() && !ways.iter().any(|way| wanted(&folder.join(way))) {
        let inner = |way: PathBuf| {
            entries(&folder.join(&way))
                .filter(is_inner)
                .map(move |entry| way.join(entry.file_name()))
        };
        ways = ways.into_iter().flat_map(inner).collect();
    }
    ways.retain(|way| wanted(&folder.join(way)));
    ways.sort();
    ways
}
