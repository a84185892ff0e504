//! Unpacks a submission that comes as a zip.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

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
    let mut archive =
        ZipArchive::new(BufReader::new(File::open(zip)?)).context("it is damaged, or is no zip")?;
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
        let (is_folder, time) = (entry.is_dir(), entry.last_modified().unwrap_or_default());
        if inner.iter().any(is_mac_metadata) {
            continue;
        }
        if is_folder {
            fs::create_dir_all(folder.join(inner)).context(name)?;
        } else {
            // `make` needs only the order of the files' times, which the zip's raw timestamps keep.
            let code = u64::from(time.datepart()) << 16 | u64::from(time.timepart());
            let file = quota.write(&folder.join(inner), member).context(name)?;
            file.set_modified(UNIX_EPOCH + Duration::from_secs(code / 2))?;
        }
    }
    Ok(())
}
