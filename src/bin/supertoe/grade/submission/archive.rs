//! Unpacks a submission that comes as a zip.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::Context;
use zip::ZipArchive;

use super::quota::Quota;

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

/// Whether macOS has added the file or folder with this `name`, to hold what it knows of another.
pub fn is_mac_metadata(name: &OsStr) -> bool {
    name == "__MACOSX" || name == ".DS_Store" || name.as_encoded_bytes().starts_with(b"._")
}

/// Unpacks `zip` into the new `folder`. A link becomes a file with the link's text, so nothing can be
/// written through it.
pub fn unpack(zip: &Path, folder: &Path, quota: &mut Quota) -> anyhow::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let stated =
        archive.decompressed_size().map_or(0, |size| u64::try_from(size).unwrap_or(u64::MAX));
    quota.clone().charge(archive.len() as u64, stated)?;
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let entry = member.entry();
        let name = entry.name()?.into_owned();
        let inner =
            entry.enclosed_name().with_context(|| format!("{name} lies outside its folder"))?;
        let (is_folder, mode) = (entry.is_dir(), entry.unix_mode());
        if inner.iter().any(is_mac_metadata) {
            continue;
        }
        if is_folder {
            fs::create_dir_all(folder.join(inner)).context(name)?;
        } else {
            let file = quota.write(&folder.join(inner), member).context(name)?;
            keep_executable(&file, mode)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn keep_executable(file: &File, mode: Option<u32>) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    file.set_permissions(fs::Permissions::from_mode(0o600 | mode.unwrap_or(0) & 0o100))
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
fn keep_executable(_: &File, _: Option<u32>) -> std::io::Result<()> {
    Ok(())
}

/// The way from `folder` through those that only wrap the submission. It stops before one that
/// `is_named`, which is a part of the submission.
pub fn wrapping(folder: &Path, is_named: impl Fn(&OsStr) -> bool) -> PathBuf {
    let mut way = PathBuf::new();
    loop {
        let entries: Vec<_> =
            folder.join(&way).read_dir().into_iter().flatten().flatten().collect();
        match &entries[..] {
            [only] if only.path().is_dir() && !is_named(&only.file_name()) => {
                way.push(only.file_name());
            }
            _ => return way,
        }
    }
}
