//! Lays out the build of a .NET submission in its private folder.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{bail, ensure};

use super::project::Project;
use super::sources;
use crate::grade::submission::toolchain;
use crate::system::process::Program;
use crate::system::terminal::prose::listed;
use crate::system::{shell, text};

const OVERRIDES: &str = include_str!("overrides.targets");

/// The project for C# files that come without one.
const PLAIN_PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
</Project>"#;

pub fn is_installed() -> bool {
    let name = format!("dotnet{}", env::consts::EXE_SUFFIX);
    toolchain::search_path().iter().any(|folder| folder.join(&name).is_file())
}

pub struct Build {
    /// The private folder.
    root: PathBuf,
    /// The copy of the submission.
    pub source: PathBuf,
    /// The program's project file, from there.
    project: PathBuf,
}

impl Build {
    /// Copies the `submission` into the private folder `root`, and readies it for the SDK.
    pub fn lay_out(submission: &Path, root: &Path) -> anyhow::Result<Self> {
        let source = root.join("source");
        let files = sources::copy(submission, &source)?;
        let (mut projects, mut namespaces) = (Vec::new(), BTreeSet::new());
        for file in files.iter().filter(|file| Project::is_at(file) || sources::is_c_sharp(file)) {
            let (text, _) = text::decode_output(&fs::read(file)?);
            if Project::is_at(file) {
                let project = Project::parse(file.strip_prefix(&source)?.into(), &text);
                project.modernised().map(|text| fs::write(file, text)).transpose()?;
                namespaces.extend(project.values("Using").map(String::from));
                projects.push(project);
            } else if sources::is_only_tests(&text) {
                fs::write(file, "")?;
            } else {
                namespaces.extend(sources::imports(&text).map(String::from));
            }
        }
        let project = if projects.is_empty() {
            ensure!(
                files.iter().any(|file| sources::is_c_sharp(file)),
                "it holds no .NET project; for any other program, say with --run how to start it"
            );
            fs::write(source.join("Program.csproj"), PLAIN_PROJECT)?;
            "Program.csproj".into()
        } else {
            program_among(&projects)?.path.clone()
        };
        let mut marker = source.join(&project).into_os_string();
        marker.push(".main");
        fs::write(marker, "")?;
        fs::write(root.join("overrides.targets"), OVERRIDES)?;
        fs::write(root.join("Namespaces.cs"), declarations(&namespaces))?;
        Ok(Self { root: root.into(), source, project })
    }

    /// The command that builds the program and the one that runs it. Each comes with what its author
    /// would type, who knows the submission's folder by this `name`.
    pub fn commands(&self, name: &Path) -> [(Program, Program); 2] {
        let (output, own) = (self.root.join("program"), shell::operand(&name.join(&self.project)));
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

/// The project of the program itself, and not of a library or of tests.
fn program_among(projects: &[Project]) -> anyhow::Result<&Project> {
    let tests_another = |project: &Project| {
        project.has_tests() && projects.iter().any(|other| project.refers_to(other))
    };
    let is_library = |project: &Project| {
        projects.iter().any(|other| !other.has_tests() && other.refers_to(project))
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
