//! Decides what a submission may see and change.
//!
//! It may read the system, apart from what is private. A sandbox can only grant, so a folder that holds
//! something private is granted as the list of all else that is in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::class::Class;
use super::layout::entries;
use super::toolchain;
use crate::system::process::{Grants, Sandbox};

/// The devices that a program may use. The others include disks and the user's terminals.
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// What the name of each private folder starts with.
pub const PRIVATE_PREFIX: &str = "supertoe-grade-";

pub struct Confinement {
    pub class: Class,
    variables: Vec<(OsString, OsString)>,
    /// The toolchains, and what the templates name.
    tools: Vec<PathBuf>,
    /// What no submission may read, unless it is its own.
    closed: Vec<PathBuf>,
    /// Folders of which a submission may read only its tools.
    private: Vec<PathBuf>,
    /// The folders of libraries that hold supertoe's Python package. Python lists them to import any other.
    libraries: Vec<PathBuf>,
}

/// Those of `paths` that are there, without links.
fn real(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect()
}

impl Confinement {
    /// For these `submissions`, with the variables that the user has `passed`. They get the files that the
    /// templates have `named`, and none of the `withheld`.
    pub fn new(
        submissions: &[&Path],
        passed: &[OsString],
        named: &[&Path],
        withheld: &[&Path],
    ) -> Self {
        let home = real(env::home_dir().filter(|home| home.parent().is_some()));
        let mut tools = real(toolchain::files());
        // The `python` of a virtual environment is a link, and needs what lies around both its ends.
        let named = named.iter().map(PathBuf::from).chain(real(named));
        tools.extend(real(named.flat_map(|path| toolchain::installation(&path))));
        tools.retain(|tool| !home.contains(tool));

        let name = format!("supertoe{}", env::consts::EXE_SUFFIX);
        let folders =
            toolchain::search_path().into_iter().chain(tools.iter().map(|it| it.join("bin")));
        let referees = real(folders.map(|folder| folder.join(&name)).chain(env::current_exe()));
        let (libraries, packages) = referees.iter().flat_map(|it| python_packages(it)).unzip();
        let class = Class::new(submissions);
        let submissions: Vec<_> = class.submissions().cloned().collect();
        let private = [home, class.neighbours(), real(["/dev"])].concat();
        // Whoever grades only their own folder may keep the feedback in it.
        let mut withheld = real(withheld);
        withheld.retain(|path| !matches!(&submissions[..], [only] if path.starts_with(only)));
        let closed = [submissions, withheld, referees, packages].concat();
        Self { class, variables: toolchain::variables(passed), tools, closed, private, libraries }
    }

    /// The sandbox of the submission at the real path `own`, which has the private `folder`.
    pub fn sandbox(&self, own: &Path, folder: &Path) -> io::Result<Sandbox> {
        let variables =
            [toolchain::make_home(&folder.join("home"))?, self.variables.clone()].concat();
        Sandbox::new(variables, || {
            let closed: Vec<_> = self.closed.iter().filter(|path| *path != own).cloned().collect();
            let of_other_runs = entries(folder.parent().unwrap_or(folder))
                .filter(|entry| entry.file_name().to_string_lossy().starts_with(PRIVATE_PREFIX))
                .map(|entry| entry.path());
            let hidden: Vec<_> =
                closed.iter().chain(&self.private).cloned().chain(of_other_runs).collect();

            let is_open = |tool: &&PathBuf| !closed.iter().any(|closed| tool.starts_with(closed));
            let tools = self.tools.iter().filter(is_open).map(PathBuf::as_path);
            let roots = tools.chain([Path::new("/"), self.class.holding(own)]);
            let readable = roots.flat_map(|root| all_but(root, &hidden)).collect();
            let mut writable = if own.is_dir() { all_but(own, &closed) } else { Vec::new() };
            writable.extend(DEVICES.iter().map(PathBuf::from).chain([folder.into()]));
            let mut listable = self.libraries.clone();
            listable.extend(own.is_dir().then(|| own.into()));
            Grants { listable, readable, writable }
        })
    }
}

/// The Python packages that pip has installed with a `supertoe` command, each after the folder of libraries
/// that it is in. They judge games as the command does.
fn python_packages(command: &Path) -> Vec<(PathBuf, PathBuf)> {
    let prefix = command.ancestors().nth(2).unwrap_or(command);
    let mut found = Vec::new();
    for libraries in real(["lib", "lib64"].map(|name| prefix.join(name))) {
        for python in entries(&libraries) {
            let places = ["site-packages/supertoe", "dist-packages/supertoe"];
            let packages = real(places.map(|place| python.path().join(place)));
            found.extend(packages.into_iter().map(|package| (libraries.clone(), package)));
        }
    }
    found
}

/// The fewest paths that hold all of `path` but those of the `hidden` that lie within it. Links are left
/// out, since what they lead to is granted or not where it lies.
fn all_but(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let within = hidden.iter().filter(|other| other.starts_with(path) && *other != path);
    let within: Vec<_> = within.cloned().collect();
    if within.is_empty() {
        return vec![path.into()];
    }
    let plain =
        entries(path).filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    let open = plain.map(|entry| entry.path()).filter(|inner| !within.contains(inner));
    open.flat_map(|inner| all_but(&inner, &within)).collect()
}
