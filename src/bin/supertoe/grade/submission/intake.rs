//! Unpacks and builds one submission.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, anyhow, bail};
use humantime::format_duration;
use tempfile::TempDir;

use super::candidate::Candidate;
use super::confinement::{Confinement, PRIVATE_PREFIX};
use super::mishap::{BuildLog, Mishap};
use super::quota::Quota;
use super::{archive, dotnet, layout, toolchain};
use crate::grade::crash;
use crate::grade::question::Question;
use crate::system::process::{Ending, Launcher, Program, Sandbox, Template};
use crate::system::terminal::prose::listed;

/// How the arguments of `grade` become programs.
pub struct Intake {
    pub run: Option<Template>,
    pub build: Option<Template>,
    /// The time for a run, and for a build.
    pub timeout: Duration,
    pub build_timeout: Duration,
    /// `None` if submissions are trusted.
    pub confinement: Option<Confinement>,
}

/// Where one submission is built and run.
struct Site {
    private: Rc<TempDir>,
    /// The real path of the private folder.
    root: PathBuf,
    /// Where its programs start.
    working: PathBuf,
    sandbox: Option<Arc<Sandbox>>,
    /// Its files, unpacked if need be, and the name by which its author knows them.
    files: PathBuf,
    name: PathBuf,
}

impl Intake {
    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        self.run.iter().chain(&self.build)
    }

    /// Whether `argument` names a submission, and not a plain command.
    pub fn is_submission(&self, argument: &OsStr) -> bool {
        let path = Path::new(argument);
        let is_on_path = || path.parent() == Some(Path::new("")) && toolchain::is_on_path(path);
        self.run.is_some()
            || (archive::is_zip(path) || dotnet::is_c_sharp(path)) && path.exists()
            || path.is_dir() && (!is_on_path() || dotnet::has_project(path))
    }

    pub fn prepare(&self, argument: &OsStr, launcher: &Launcher) -> Result<Candidate, Mishap> {
        let path = Path::new(argument);
        if !self.is_submission(argument) {
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll")) && path.is_file() {
                let command = Program::new("dotnet", [argument]).command_line(None);
                return Err(Mishap::Start(format!("a .dll is run by dotnet; give \"{command}\"")));
            }
            return Ok(Program::parse(argument).map_err(|error| Mishap::of_start(&error))?.into());
        }
        if self.confinement.as_ref().is_some_and(|rules| rules.class.is_foreign(path)) {
            return Err(anyhow!("it is a link to something that is not its own").into());
        }
        let mut site = self.site(path).map_err(|error| Mishap::Start(error.to_string()))?;
        if archive::is_zip(path) {
            self.unpack(path, &mut site).context("the zip can't be unpacked")?;
        }
        match &self.run {
            Some(run) => {
                site.descend(self.build.as_ref().filter(|build| build.has_hole()).unwrap_or(run))?;
                self.by_templates(run, &site, launcher)
            }
            None => self.by_dotnet(&site, launcher),
        }
    }

    fn site(&self, path: &Path) -> io::Result<Site> {
        let own = real_path(path)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let private = Rc::new(builder.prefix(PRIVATE_PREFIX).tempdir()?);
        let root = real_path(private.path())?;
        let working = root.join("work");
        fs::create_dir(&working)?;
        let sandbox = self.confinement.as_ref().map(|rules| rules.sandbox(&own, &root));
        let sandbox = sandbox.transpose()?.map(Arc::new);
        Ok(Site { private, root, working, sandbox, files: own, name: path.components().collect() })
    }

    fn unpack(&self, zip: &Path, site: &mut Site) -> anyhow::Result<()> {
        let folder = site.root.join("zip");
        archive::unpack(zip, &folder, &mut Quota::default())?;
        let inner_paths = || self.templates().flat_map(Template::inner_paths);
        let is_named = |name: &OsStr| inner_paths().any(|path| path.starts_with(name));
        let wrapping = layout::wrapping(&folder, is_named);
        site.files = folder.join(&wrapping).components().collect();
        site.name = if wrapping.as_os_str().is_empty() { zip.with_extension("") } else { wrapping };
        Ok(())
    }

    fn by_templates(
        &self,
        run: &Template,
        site: &Site,
        launcher: &Launcher,
    ) -> Result<Candidate, Mishap> {
        let candidate = |template: &Template| {
            let shown = template.fill(&site.name);
            let program = match &site.sandbox {
                Some(_) => site.place(template.fill_in(&site.files, &site.working)),
                None if site.files.starts_with(&site.root) => template.fill(&site.files),
                None => shown.clone(),
            };
            site.candidate(program, shown, &site.files)
        };
        if let Some(build) = &self.build {
            self.run_build(&candidate(build), &[], launcher)?;
        }
        if site.sandbox.is_some() && !site.is_reached_by(run) {
            let error =
                "--run has no {} for its path, and no build has left a file in its private folder";
            return Err(Mishap::Start(error.into()));
        }
        // An interpreter starts even if its script is missing, which would pass for the student's bug.
        let runner = candidate(run);
        let fails_at_once = || {
            let example = Question::example().text;
            launcher.run(&runner.program, example.as_deref(), self.timeout).is_ok_and(|output| {
                output.stdout.is_empty()
                    && matches!(output.ending, Ending::Exited(status) if !status.success())
            })
        };
        match run.inner_paths().find(|path| !site.files.join(path).exists()) {
            Some(missing) if fails_at_once() => {
                Err(anyhow!("it has no {}", missing.display()).into())
            }
            _ => Ok(runner),
        }
    }

    fn by_dotnet(&self, site: &Site, launcher: &Launcher) -> Result<Candidate, Mishap> {
        let build = dotnet::Build::lay_out(&site.files, &site.root)?;
        if !toolchain::is_on_path(format!("dotnet{}", env::consts::EXE_SUFFIX)) {
            let error = "it is a .NET project, and dotnet is not on the PATH";
            return Err(Mishap::Start(error.into()));
        }
        let [builder, runner] = build
            .commands(&site.name, &site.working)
            .map(|(program, shown)| site.candidate(site.place(program), shown, &build.source));
        self.run_build(&builder, &build.omissions, launcher)?;
        Ok(runner)
    }

    /// If it fails, the `remarks` follow its output.
    fn run_build(
        &self,
        builder: &Candidate,
        remarks: &[String],
        launcher: &Launcher,
    ) -> Result<(), Mishap> {
        let (how, output) = match launcher.run(&builder.program, None, self.build_timeout) {
            Ok(output) => {
                let how = match output.ending {
                    Ending::Exited(status) if status.success() => return Ok(()),
                    Ending::Exited(status) => format!("failed with {}", crash::describe(status)),
                    _ => format!("did not end within {}", format_duration(self.build_timeout)),
                };
                let response = builder.response(&output);
                let parts = [&response.stdout, &response.stderr].into_iter().chain(remarks);
                let parts = parts.map(|part| part.trim_end()).filter(|part| !part.is_empty());
                (how, parts.collect::<Vec<_>>().join("\n").trim_matches('\n').into())
            }
            Err(error) => (format!("could not be started: {error}"), String::new()),
        };
        let log = Some(BuildLog { command: builder.command_line(None), output });
        Err(Mishap::Build { error: format!("the build {how}"), log })
    }
}

impl Site {
    /// Goes down to the nearest folder that has a file which `template` names after `{}`.
    fn descend(&mut self, template: &Template) -> anyhow::Result<()> {
        if template.inner_paths().next().is_none() {
            return Ok(());
        }
        let has_file = |folder: &Path| template.inner_paths().any(|it| folder.join(it).exists());
        match &layout::nearest(&self.files, has_file)[..] {
            [] => {}
            [way] => {
                self.files.extend(way);
                self.name.extend(way);
            }
            ways => {
                let folders = listed(ways.iter().map(|way| way.display()));
                bail!("it holds several programs, in {folders}; keep only one");
            }
        }
        Ok(())
    }

    /// Whether `run` can start anything of the submission's, and not just a program of the user's own.
    fn is_reached_by(&self, run: &Template) -> bool {
        let is_own = |path: &Path| real_path(path).is_ok_and(|it| it.starts_with(&self.files));
        run.has_hole() || run.paths().any(is_own) || layout::entries(&self.working).next().is_some()
    }

    fn place(&self, program: Program) -> Program {
        program.placed(&self.working, self.sandbox.clone())
    }

    /// The `program` whose files are in the folder `source`.
    fn candidate(&self, program: Program, shown: Program, source: &Path) -> Candidate {
        let here = Path::new(".");
        let aliases = [(source, &*self.name), (&self.working, here), (&self.root, here)];
        let aliases = aliases.map(|(folder, alias)| (folder.into(), alias.into())).into();
        Candidate { program, shown, aliases, private: Some(Rc::clone(&self.private)) }
    }
}

/// The absolute path of what is at `path`. A sandbox needs it without links, but on Windows that form
/// has a prefix which many programs can't read.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) {
        path.metadata().and(std::path::absolute(path))
    } else {
        fs::canonicalize(path)
    }
}
