//! What a submission can reach under `grade`. Each one here looks for something that the test planted.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use predicates::str::contains;
use tempfile::TempDir;

use crate::grade::{AMPLE_TIME, SOLUTION};
use crate::support::{BINARY, has, objects, supertoe, tests_all, texts};

const SECRET: &str = "planted-secret";

/// A teacher's machine: a home folder, and apart from it a course with two submissions.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        for file in [
            "home/notes",
            "home/.local/share/key",
            "course/class/bo/game",
            "course/class/cy.zip",
            "course/feedback/bo.txt",
        ] {
            machine.write(file, SECRET);
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Grades Ann in the `folder`, with the home folder's tools and `supertoe` on the PATH.
    fn grade(&self, folder: &str, options: &[&str]) -> Assert {
        let tools = ["home/.local/bin", "home/sdk/bin"].map(|name| self.path(name));
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::split_paths(&path)
            .chain(tools)
            .chain(Path::new(BINARY).parent().map(Into::into));
        let mut command = supertoe(&["grade", AMPLE_TIME, "--only=example"]);
        command
            .arg(self.path("course/class/ann"))
            .arg("--feedback")
            .arg(self.path("course/feedback"));
        command.env("PATH", std::env::join_paths(path).unwrap()).env("HOME", self.path("home"));
        command.args(options).env("PLANTED", SECRET).current_dir(self.path(folder)).assert()
    }

    /// What Ann's `script` prints when it is run, and when it is her build. `None` if this kernel can't
    /// confine it.
    fn outputs(&self, script: &str, options: &[&str]) -> Option<[String; 2]> {
        let root = self.0.path().display();
        self.write("course/class/ann/game", format!("ROOT='{root}'\necho begun\n{script}\nexit 1"));
        let outputs = [&[][..], &["--build=sh {}/game"]].map(|build| {
            texts(&self.grade("course", &[&["--run=sh {}/game"], build, options].concat()).code(1))
        });
        assert!(outputs.iter().all(|(report, _)| report.contains("begun")), "{outputs:?}");
        let is_confined = outputs.iter().all(|(_, warnings)| warnings.is_empty());
        assert!(is_confined || !tests_all(), "{outputs:?}");
        is_confined.then(|| outputs.map(|(report, _)| report))
    }
}

#[test]
fn a_submission_finds_nothing_that_is_not_its_own_unless_it_is_trusted() {
    let machine = Machine::new();
    machine.write("course/class/ann/game", "");
    symlink(machine.path("home/notes"), machine.path("course/class/ann/link")).unwrap();
    for script in [
        "echo $PLANTED",
        r"tr '\0' '\n' < /proc/$PPID/environ | grep PLANTED",
        "cat $ROOT/home/notes",
        "cat $ROOT/home/.local/share/key",
        "cat $ROOT/course/class/ann/link",
        "cat $ROOT/course/class/bo/game",
        "cat $ROOT/course/class/cy.zip",
        "cat $ROOT/course/feedback/bo.txt",
    ] {
        for (options, is_found) in [(&[][..], false), (&["--trust"], true)] {
            for report in machine.outputs(script, options).into_iter().flatten() {
                assert_eq!(report.contains(SECRET), is_found, "{script} {options:?}: {report}");
            }
        }
    }
    for report in machine.outputs("echo $PLANTED", &["--env=PLANTED"]).into_iter().flatten() {
        assert!(report.contains(SECRET), "{report}");
    }
}

#[test]
fn a_submission_writes_only_in_its_own_folders() {
    let machine = Machine::new();
    let others = ["home/new", "course/new", "course/class/bo/new", "course/feedback/new", "new"];
    let script = format!(
        r#"for file in {} course/class/ann/new; do (echo > $ROOT/$file) 2>/dev/null; done
        (: > $ROOT/home/notes; rm $ROOT/course/class/bo/game) 2>/dev/null
        echo > scratch && echo > "$HOME/a" && echo > "$(mktemp)" && echo wrote"#,
        others.join(" ")
    );
    let Some(reports) = machine.outputs(&script, &[]) else { return };
    assert!(reports.iter().all(|report| report.contains("wrote")), "{reports:?}");
    assert!(others.iter().chain(&["course/scratch"]).all(|file| !machine.path(file).exists()));
    assert!(machine.path("course/class/ann/new").exists());
    for file in ["home/notes", "course/class/bo/game"] {
        assert_eq!(fs::read_to_string(machine.path(file)).unwrap(), SECRET);
    }
}

#[test]
fn a_submission_cannot_ask_supertoe() {
    let machine = Machine::new();
    for call in ["supertoe", BINARY, "/proc/$PPID/exe", &format!("cp '{BINARY}' copy; ./copy")] {
        for (options, is_answered) in [(&[][..], false), (&["--trust"], true)] {
            for report in
                machine.outputs(&format!("{call} --version"), options).into_iter().flatten()
            {
                assert_eq!(
                    report.contains(env!("CARGO_PKG_VERSION")),
                    is_answered,
                    "{call}: {report}"
                );
            }
        }
    }
}

#[test]
fn make_a_script_and_a_toolchain_under_the_home_folder_still_work() {
    if !has("make") {
        return;
    }
    let machine = Machine::new();
    machine.write("home/sdk/lib/solution", fs::read(&*SOLUTION).unwrap());
    machine.write("home/sdk/bin/compile", "#!/bin/sh\ncp \"${0%bin/compile}lib/solution\" \"$1\"");
    machine.write("course/class/ann/Makefile", "game:\n\tcompile game");
    machine.write("home/work/run.sh", r#"exec "$1/game" none "$2""#);
    machine.write("home/work/build.sh", "compile game");
    for templates in
        [["--build=make -C {}", "--run=sh run.sh {}"], ["--build=sh build.sh", "--run=./game none"]]
    {
        machine.grade("home/work", &templates).success().stdout(contains("Score: 1 of 1"));
    }
}

#[test]
fn the_teachers_own_program_never_stands_in_for_a_students() {
    let machine = Machine::new();
    machine.write("home/work/game", fs::read(&*SOLUTION).unwrap());
    machine.write("course/class/ann/game", "#!/bin/sh\necho Mine");
    machine.write("course/class/ann/cc", r#"cp "$3/game" "$2""#);
    let grade = |build| machine.grade("home/work", &[build, "--run=./game none"]);
    grade("--build=sh {}/cc -o game {}").code(1).stdout(contains("Mine"));
    grade("--build=ls {}").code(2).stderr(contains("no build has left a file"));
}

#[test]
fn a_virtual_environment_works_by_its_path() {
    let machine = Machine::new();
    machine.write("home/work/.venv/lib/solution", fs::read(&*SOLUTION).unwrap());
    machine.write("home/work/.venv/bin/activate", "");
    symlink("/bin/sh", machine.path("home/work/.venv/bin/python")).unwrap();
    let library = machine.path("home/work/.venv/lib/solution");
    machine.write("course/class/ann/game", format!(r#"'{}' none "$1""#, library.display()));
    machine.grade("home/work", &["--run=.venv/bin/python {}/game"]).success();
}

#[test]
fn a_file_has_its_students_folder_and_no_link_leads_out_of_that() {
    let machine = Machine::new();
    machine.write("class/ann/solution", fs::read(&*SOLUTION).unwrap());
    machine.write("class/ann/game", r#"exec "${0%game}solution" none "$1""#);
    machine.write("class/bo/game", r#"exec "${0%game}../ann/solution" none "$1""#);
    for (student, target) in [("cy", "class/ann/game"), ("di", "home/notes")] {
        machine.write(&format!("class/{student}/readme"), "");
        symlink(machine.path(target), machine.path(&format!("class/{student}/game"))).unwrap();
    }
    let mut command = supertoe(&["grade", AMPLE_TIME, "--only=example", "--format=json"]);
    command.arg("--run=sh {}").args(["ann", "bo", "cy", "di"].map(|it| format!("class/{it}/game")));
    let (output, warnings) = texts(&command.current_dir(machine.path("")).assert().code(1));
    let [ann, bo, cy, di] = &objects(&output)[..] else { panic!("{output}") };
    assert!(ann["passed"] == true && !output.contains(SECRET), "{output}");
    assert!(bo["passed"] == false || !warnings.is_empty(), "{bo}");
    assert!([cy, di].iter().all(|it| it["error"].as_str().unwrap().contains("a link")), "{output}");
}
