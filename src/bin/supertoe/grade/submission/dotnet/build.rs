//! Lays out the build of a .NET submission in its private folder.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::project::{Project, is_for_tests};
use super::sources;
use crate::system::process::Program;
use crate::system::shell;
use crate::system::terminal::prose::listed;

const OVERRIDES: &str = include_str!("overrides.targets");

/// The project for C# files that come without one.
const PLAIN_PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <ImplicitUsings>enable</ImplicitUsings>
    <GenerateAssemblyInfo>false</GenerateAssemblyInfo>
    <Deterministic>false</Deterministic>
  </PropertyGroup>
</Project>"#;

pub struct Build {
    /// The private folder.
    root: PathBuf,
    /// The copy of the submission.
    pub source: PathBuf,
    /// The program's project file, from there, and whether it came with the submission.
    project: PathBuf,
    has_own_project: bool,
    /// Sentences on what is left out of it, which may be why it fails.
    pub omissions: Vec<String>,
}

impl Build {
    /// Copies the `submission` into the private folder `root`, and readies it for the SDK.
    pub fn lay_out(submission: &Path, root: &Path) -> anyhow::Result<Self> {
        let source = root.join("source");
        let files = sources::copy(submission, &source)?;
        let mut namespaces = BTreeSet::new();
        let mut tests = Vec::new();
        let mut projects = Vec::new();
        for file in files.iter().filter(|file| Project::is_at(file)) {
            let text = sources::read(file)?;
            let project = Project::parse(file.strip_prefix(&source)?.into(), &text);
            fs::write(file, project.adapted(text, file, &files))?;
            namespaces.extend(project.values("Using").map(String::from));
            projects.push(project);
        }
        for file in files.iter().filter(|file| sources::is_c_sharp(file)) {
            let (text, inner) = (sources::read(file)?, file.strip_prefix(&source)?);
            if may_have_tests(inner, &text, &projects) && sources::is_only_tests(&text) {
                tests.push(inner);
                fs::write(file, "")?;
            } else {
                namespaces.extend(sources::imports(&text).map(String::from));
                fs::write(file, text)?;
            }
        }
        let has_own_project = !projects.is_empty();
        if !has_own_project {
            ensure!(
                files.iter().any(|file| sources::is_c_sharp(file)),
                "it holds no .NET project; for any other program, say with --run how to start it"
            );
            let path = PathBuf::from("Program.csproj");
            fs::write(source.join(&path), PLAIN_PROJECT)?;
            projects.push(Project::parse(path, PLAIN_PROJECT));
        }
        let program = program_among(&projects)?;
        let (project, omissions) = (program.path.clone(), omissions(program, &tests));
        let mut marker = source.join(&project).into_os_string();
        marker.push(".main");
        fs::write(marker, "")?;
        fs::write(root.join("overrides.targets"), OVERRIDES)?;
        fs::write(root.join("Namespaces.cs"), declarations(&namespaces))?;
        Ok(Self { root: root.into(), source, project, has_own_project, omissions })
    }

    /// The command that builds the program and the one that runs it. Each comes with what its author
    /// would type, who knows the submission's folder by this `name`. The program is put into `output`,
    /// with any files that it reads.
    pub fn commands(&self, name: &Path, output: &Path) -> [(Program, Program); 2] {
        let own = if self.has_own_project {
            shell::operand(&name.join(&self.project))
        } else {
            ".".into()
        };
        let mut overrides = OsString::from("-property:BeforeTargetFrameworkInferenceTargets=");
        overrides.push(self.root.join("overrides.targets"));
        let dotnet =
            |words: &[&dyn AsRef<OsStr>]| Program::new("dotnet", words.iter().map(AsRef::as_ref));
        let build = dotnet(&[
            &"build",
            &self.source.join(&self.project),
            &"--output",
            &output,
            // No package is needed, and this keeps NuGet from looking on the network.
            &"--source",
            &self.root,
            &overrides,
            &"-property:TargetFrameworks=",
            &"--disable-build-servers",
            &"-maxcpucount:1",
            &"-nologo",
            &"-consoleLoggerParameters:ErrorsOnly;NoSummary",
        ]);
        [
            (build, dotnet(&[&"build", &own])),
            (
                dotnet(&[&output.join("Submission.dll")]),
                dotnet(&[&"run", &"--project", &own, &"--"]),
            ),
        ]
    }
}

/// Whether a package for tests is open to the `code` in `file`, by its own import or by its project.
fn may_have_tests(file: &Path, code: &str, projects: &[Project]) -> bool {
    let around = projects.iter().filter(|project| file.starts_with(project.folder()));
    let own = around.max_by_key(|project| (project.folder().iter().count(), project.has_tests()));
    own.is_some_and(Project::has_tests) || sources::imports(code).any(is_for_tests)
}

/// The project of the program itself, and not of a library or of tests.
fn program_among(projects: &[Project]) -> anyhow::Result<&Project> {
    let tests_another = |project: &Project| {
        let name = project.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (project.has_tests() || name.contains("test"))
            && projects.iter().any(|other| project.refers_to(other))
    };
    let is_library = |project: &Project| {
        !project.is_executable()
            && projects.iter().any(|other| !tests_another(other) && other.refers_to(project))
    };
    let preferences: [&dyn Fn(&Project) -> bool; 4] = [
        &|project| project.is_executable(),
        &|project| !tests_another(project),
        &|project| !project.has_tests(),
        &|project| !is_library(project),
    ];
    let mut left: Vec<_> = projects.iter().collect();
    for is_preferred in preferences {
        if left.iter().any(|project| is_preferred(project)) {
            left.retain(|project| is_preferred(project));
        }
    }
    let [program] = left[..] else {
        let paths = listed(left.iter().map(|project| project.path.display()));
        bail!("it holds several programs, in {paths}; keep only one");
    };
    Ok(program)
}

/// Sentences on the packages of the `program`, and on those of the files of `tests` that are in its folder.
fn omissions(program: &Project, tests: &[&Path]) -> Vec<String> {
    let tests = tests.iter().filter(|file| file.starts_with(program.folder()));
    let tests = listed(tests.map(|file| file.display()));
    let packages = listed(program.values("PackageReference"));
    let reasons =
        [("No package is downloaded", packages), ("Files with tests are left out", tests)];
    let reasons = reasons.into_iter().filter(|(_, list)| !list.is_empty());
    reasons.map(|(reason, list)| format!("{reason}, so it was built without {list}.")).collect()
}

/// C# that declares each of `namespaces`. Editors add imports that the code never uses, and one of a
/// test package or of .NET Framework would otherwise fail the build.
fn declarations(namespaces: &BTreeSet<String>) -> String {
    let is_name = |part: &str| {
        part.starts_with(char::is_alphabetic)
            && part.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    let names = namespaces.iter().filter(|name| name.split('.').all(is_name));
    names.fold(String::new(), |mut code, name| {
        let _ = writeln!(code, "namespace {name} {{ }}");
        code
    })
}
