//! What the paths of the submissions tell of which files are whose.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use super::archive;
use super::layout::entries;

pub struct Class {
    members: Vec<Member>,
    /// Whether each has the same path within its student's folder, as from `class/*/game.py`.
    is_uniform: bool,
    /// The real path of the user's home folder.
    home: Option<PathBuf>,
}

struct Member {
    /// As the user gave it, and without links.
    path: PathBuf,
    real: PathBuf,
    /// The real path of all that its student has handed in. That is the first step of its path in which
    /// the class differs.
    share: PathBuf,
}

impl Class {
    /// Leaves out those of the `submissions` that are not there.
    pub fn new(submissions: &[&Path]) -> Self {
        let is_common = |folder: &&Path| submissions.iter().all(|path| path.starts_with(folder));
        let common = submissions.first().and_then(|first| first.ancestors().find(is_common));
        let steps = common.map_or(0, |folder| folder.iter().count()) + 1;
        let member = |path: &&Path| {
            let share = fs::canonicalize(path.iter().take(steps).collect::<PathBuf>()).ok()?;
            let real = fs::canonicalize(path).ok()?;
            // Such paths were not made by one glob, so their first steps don't name a student.
            let is_apart =
                path.components().skip(steps - 1).any(|it| !matches!(it, Component::Normal(_)))
                    || path.is_absolute() && steps == 2;
            let share = if is_apart { real.clone() } else { share };
            Some(Member { path: path.into(), real, share })
        };
        let is_uniform = submissions
            .windows(2)
            .all(|pair| pair[0].iter().skip(steps).eq(pair[1].iter().skip(steps)));
        let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
        Self { members: submissions.iter().filter_map(member).collect(), is_uniform, home }
    }

    /// The real paths of the submissions.
    pub fn submissions(&self) -> impl Iterator<Item = &PathBuf> {
        self.members.iter().map(|member| &member.real)
    }

    /// Whether `path` leads by a link out of its student's share, or to another submission.
    pub fn is_foreign(&self, path: &Path) -> bool {
        let Some(own) = self.members.iter().find(|member| member.path == path) else {
            return false;
        };
        let is_original = |other: &Member| other.real == own.real && !other.path.is_symlink();
        !own.real.starts_with(&own.share)
            || path.is_symlink() && self.members.iter().any(is_original)
    }

    /// What the submission at the `real` path may read. A lone file may need the files around it, but a
    /// folder such as `~/Downloads` is no student's.
    pub fn holding<'a>(&'a self, real: &'a Path) -> &'a Path {
        let own = self.members.iter().find(|it| it.real == real && real.starts_with(&it.share));
        let is_script = self.is_uniform && real.is_file() && !archive::is_zip(real);
        let is_students = |share: &&Path| is_script && share.parent() != self.home.as_deref();
        own.map(|member| member.share.as_path()).filter(is_students).unwrap_or(real)
    }

    /// What lies beside the submissions and may be another, although it is not graded now: folders, zips,
    /// and files of the same kind.
    pub fn neighbours(&self) -> Vec<PathBuf> {
        let paths = self.members.iter().flat_map(|it| [self.holding(&it.real), &it.share]);
        let mut kinds: Vec<_> = paths
            .filter_map(|path| Some((path.parent()?, path.is_file().then(|| path.extension()))))
            .filter(|(folder, _)| !is_of_system(folder))
            .collect();
        kinds.sort();
        kinds.dedup();
        let beside = kinds.into_iter().flat_map(|(folder, extension)| {
            let paths = entries(folder).map(|entry| entry.path());
            paths.filter(move |path| {
                path.is_dir() || archive::is_zip(path) || Some(path.extension()) == extension
            })
        });
        beside.collect()
    }
}

/// Whether `folder` holds the system's own programs and libraries, as `/` and `/usr` do.
fn is_of_system(folder: &Path) -> bool {
    ["/usr/bin", "/usr/lib", "/usr/local/bin"]
        .iter()
        .any(|system| Path::new(system).starts_with(folder))
}
