//! The files of a .NET submission: which are copied for its build, and which hold only tests.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::project::Project;
use crate::grade::submission::archive;
use crate::grade::submission::quota::Quota;
use crate::system::text;

/// What the student's tools have left, or what ties a build to the student's machine.
const LEFT_OUT: [&str; 8] =
    ["bin", "obj", "node_modules", ".git", ".vs", ".idea", "global.json", "nuget.config"];

/// The attributes that mark a test in xUnit, `NUnit` and `MSTest`.
const TEST_ATTRIBUTES: [&str; 10] = [
    "Fact",
    "Theory",
    "Test",
    "TestCase",
    "TestFixture",
    "SetUp",
    "TestClass",
    "TestInitialize",
    "TestMethod",
    "DataTestMethod",
];

fn is_left_out(name: &OsStr) -> bool {
    // NuGet's folder is always in lower case, and a student's own is `Packages`.
    archive::is_mac_metadata(name)
        || name == "packages"
        || LEFT_OUT.iter().any(|other| name.eq_ignore_ascii_case(other))
}

/// The files under `folder` that a build may need, in order. Links are not followed, as they could
/// lead to files that the submission may not read.
pub fn list(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in
            fs::read_dir(&folder).with_context(|| format!("can't read {}", folder.display()))?
        {
            let entry = entry?;
            match entry.file_type()? {
                _ if is_left_out(&entry.file_name()) => {}
                kind if kind.is_dir() => folders.push(entry.path()),
                kind if kind.is_file() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files.sort();
    Ok(files)
}

pub fn has_project(folder: &Path) -> bool {
    list(folder).is_ok_and(|files| files.iter().any(|file| Project::is_at(file)))
}

pub fn is_c_sharp(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
}

/// Copies what a build may need `from` a folder or one file into the new folder `to`, and lists the
/// copies. If there is no code, any zips are unpacked in its place, since course sites put each
/// student's zip in a folder.
pub fn copy(from: &Path, to: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (from, files) = match from.parent().filter(|_| from.is_file()) {
        Some(folder) => (folder, vec![from.into()]),
        None => (from, list(from)?),
    };
    let mut quota = Quota::default();
    let has_code = files.iter().any(|file| Project::is_at(file) || is_c_sharp(file));
    fs::create_dir(to)?;
    for file in files {
        let inner = file.strip_prefix(from)?;
        let name = || inner.display().to_string();
        if has_code {
            quota.write(&to.join(inner), File::open(&file).with_context(name)?)?;
        } else if archive::is_zip(&file) {
            let folder = to.join(inner.with_extension(""));
            archive::unpack(&file, &folder, &mut quota)
                .with_context(|| format!("{} can't be unpacked", name()))?;
        }
    }
    list(to)
}

pub fn read(file: &Path) -> io::Result<String> {
    Ok(text::decode_source(&fs::read(file)?))
}

/// Whether `code`, which may use a package for tests, does so and lacks the program's entry point.
pub fn is_only_tests(code: &str) -> bool {
    let is_test = |(before, rest): (&str, &str)| {
        let name = rest.split([']', '(', ',']).next().unwrap_or_default();
        let is_index = before.ends_with(|it: char| it.is_alphanumeric() || it == ')' || it == '_');
        !is_index && TEST_ATTRIBUTES.contains(&name.rsplit('.').next().unwrap_or_default().trim())
    };
    let has_test = |line: &str| {
        line.match_indices('[').map(|(at, _)| (&line[..at], &line[at + 1..])).any(is_test)
            || line.contains("Assert.")
    };
    let has_main = |line: &str| line.contains("static ") && line.contains(" Main(");
    // Each line ends where a string or a comment may start.
    let lines = || code.lines().filter_map(|line| line.split(['"', '/']).next());
    lines().any(has_test) && !lines().any(has_main)
}

/// The namespaces that `code` imports.
pub fn imports(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| {
        let directive = line.trim_start().trim_start_matches("global ").strip_prefix("using ")?;
        Some(directive.split_once(';')?.0.trim())
    })
}
