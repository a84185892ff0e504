//! What compilers and interpreters need of the user's environment and files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::layout;

/// The variables that say where toolchains are. Their folders may be read.
const PLACES: [&str; 10] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "CONDA_PREFIX",
    "DOTNET_ROOT",
    "GOROOT",
    "JAVA_HOME",
    "PYENV_ROOT",
    "RUSTUP_HOME",
    "SDKROOT",
    "VIRTUAL_ENV",
];

/// The other variables that are passed on. The last ones are Windows' own.
const SETTINGS: [&str; 20] = [
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "CC",
    "CXX",
    "DOTNET_ROLL_FORWARD",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
    "PYENV_VERSION",
    "RUSTUP_TOOLCHAIN",
    "DEVELOPER_DIR",
    "ComSpec",
    "OS",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
    "SystemRoot",
    "windir",
];

/// The variables that get a private folder, in place of the user's home and the shared temporary one.
const HOMES: &[&str] = if cfg!(windows) {
    &["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"]
} else {
    &["HOME", "TMPDIR"]
};

/// These keep .NET from printing a banner, sending telemetry, starting servers that outlive a build,
/// and failing on an `.editorconfig` above the submission, which it may not read.
const DOTNET: [(&str, &str); 8] = [
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
    ("DiscoverEditorConfigFiles", "false"),
];

/// The value of one of [`PLACES`]. rustup has none by default, and would look in the private folder.
fn place(name: &str) -> Option<OsString> {
    let rustup =
        || env::home_dir().map(|home| home.join(".rustup")).filter(|folder| folder.is_dir());
    env::var_os(name).or_else(|| (name == "RUSTUP_HOME").then(rustup)?.map(Into::into))
}

/// The environment of a submission, with the variables that the user has `passed`.
pub fn variables(passed: &[OsString]) -> Vec<(OsString, OsString)> {
    let places = PLACES.iter().filter_map(|&name| Some((name.into(), place(name)?)));
    let names = SETTINGS.iter().map(OsString::from).chain(passed.iter().cloned());
    let settings = names.filter_map(|name| env::var_os(&name).map(|value| (name, value)));
    let dotnet = DOTNET.iter().map(|(name, value)| (name.into(), value.into()));
    dotnet.chain(places).chain(settings).collect()
}

/// Makes `folder` a submission's home, and returns the variables that say so.
pub fn make_home(folder: &Path) -> io::Result<Vec<(OsString, OsString)>> {
    // Without this file, every `dotnet` command wants a lock in /tmp, whatever TMPDIR says.
    let migrations = folder.join(".local/share/NuGet/Migrations");
    fs::create_dir_all(&migrations)?;
    fs::write(migrations.join("1"), "")?;
    Ok(HOMES.iter().map(|name| (name.into(), folder.into())).collect())
}

/// The folders on the PATH.
pub fn search_path() -> Vec<PathBuf> {
    folders_in("PATH")
}

/// Whether a folder on the PATH has a file with this `name`.
pub fn is_on_path(name: impl AsRef<Path>) -> bool {
    search_path().iter().any(|folder| folder.join(&name).is_file())
}

fn folders_in(name: &str) -> Vec<PathBuf> {
    env::split_paths(&place(name).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
}

/// The files and folders of the user's toolchains: those that the variables name, the programs that
/// the PATH has links to, and the installations that hold either.
pub fn files() -> Vec<PathBuf> {
    let entries = search_path().into_iter().flat_map(|folder| layout::entries(&folder));
    let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
    let programs =
        links.filter_map(|link| fs::canonicalize(link.path()).ok().filter(|to| to.is_file()));
    let mut files: Vec<_> = PLACES.iter().flat_map(|name| folders_in(name)).collect();
    files.extend(programs.flat_map(|program| installation(&program)));
    files.extend(search_path().iter().flat_map(|folder| libraries(folder)));
    files.sort();
    files.dedup();
    files
}

/// `program` with what it needs around it.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let around = program.parent().map(libraries).unwrap_or_default();
    [program.to_owned()].into_iter().chain(around).collect()
}

/// What the programs in `folder` may need, if that is a part of an installation.
fn libraries(folder: &Path) -> Vec<PathBuf> {
    let has_libraries =
        |prefix: &&Path| ["lib", "libexec"].iter().any(|name| prefix.join(name).is_dir());
    let is_for_programs = ["bin", "sbin", "shims"].iter().any(|name| folder.ends_with(name));
    match folder.parent().filter(|_| is_for_programs).filter(has_libraries) {
        // These two are shared with the user's own files.
        Some(prefix)
            if prefix.ends_with(".local") || env::home_dir().is_some_and(|home| home == prefix) =>
        {
            ["lib", "libexec", "include"].map(|name| prefix.join(name)).into()
        }
        Some(prefix) => vec![prefix.into()],
        // .NET keeps its command at the top of its folder.
        None if folder.join("host/fxr").is_dir() => vec![folder.into()],
        None => Vec::new(),
    }
}
