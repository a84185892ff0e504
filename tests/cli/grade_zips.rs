//! `grade`, on submissions that come as zips.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use predicates::prelude::*;
use predicates::str::contains;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::grade::{AMPLE_TIME, SOLUTION};
use crate::support::{objects, run_in, texts};

/// Writes a zip of `files`, each with its name. None is marked as executable.
pub fn write_zip(path: &Path, files: &[(&str, impl AsRef<[u8]>)]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap();
}

const GRADE: [&str; 4] = ["grade", AMPLE_TIME, "--only=example", "--format=json"];

#[test]
fn a_template_finds_its_file_however_the_zip_wraps_it() {
    let folder = tempfile::tempdir().unwrap();
    let program = fs::read(&*SOLUTION).unwrap();
    let zips = [
        ("flat.zip", "src/game"),
        ("WRAPPED.ZIP", "Ann O'Hara/lab 3/src/game"),
        ("windows.zip", r"lab\src\game"),
    ];
    // With a report beside it, the outer folder is no mere wrapping.
    for count in [2, 3] {
        for (zip, name) in zips {
            let files =
                [(name, &program[..]), ("__MACOSX/._game", b"\0\x05"), ("report.pdf", b"%PDF")];
            write_zip(&folder.path().join(zip), &files[..count]);
        }
        for trust in [&[][..], &["--trust"]] {
            let options =
                [&GRADE[..], trust, &["--run={}/src/game none"], &zips.map(|(zip, _)| zip)];
            assert_eq!(objects(&texts(&run_in(&folder, &options.concat()).success()).0).len(), 3);
        }
    }
}

#[test]
fn of_two_copies_neither_is_taken_unless_the_other_is_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let program = fs::read(&*SOLUTION).unwrap();
    let run = |other: &str| {
        write_zip(&folder.path().join("ann.zip"), &[("new/game", &program[..]), (other, b"")]);
        run_in(&folder, &[&GRADE[..], &["--run={}/game none", "ann.zip"]].concat())
    };
    run("old/game").code(1).stdout(contains("in new and old"));
    run(".old/game").success();
}

#[test]
fn a_build_sees_which_file_is_the_newer() {
    let folder = tempfile::tempdir().unwrap();
    let mut zip = ZipWriter::new(File::create(folder.path().join("ann.zip")).unwrap());
    for (name, year) in [("source", 2026), ("game", 2025)] {
        let time = DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
        zip.start_file(name, SimpleFileOptions::default().last_modified_time(time)).unwrap();
    }
    zip.finish().unwrap();
    let templates = ["--build=test {}/source -ot {}/game", "--run={}/game", "ann.zip"];
    run_in(&folder, &[&GRADE[..], &templates].concat()).stdout(contains("failed with exit code 1"));
    let templates = ["--build=test {}/source -nt {}/game", "--run={}/game", "ann.zip"];
    run_in(&folder, &[&GRADE[..], &templates].concat()).stdout(contains("failed with").not());
}

#[test]
fn a_zip_cannot_write_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside");
    write_zip(
        &folder.path().join("up.zip"),
        &[(&format!("../../../../../..{}", outside.display()), "x")],
    );
    write_zip(&folder.path().join("root.zip"), &[(outside.to_str().unwrap(), "x")]);
    let mut zip = ZipWriter::new(File::create(folder.path().join("link.zip")).unwrap());
    zip.add_symlink("link", folder.path().display(), SimpleFileOptions::default()).unwrap();
    zip.start_file("link/outside", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();

    let assert = run_in(&folder, &[&GRADE[..], &["up.zip", "root.zip", "link.zip"]].concat());
    let grades = objects(&texts(&assert.code(1)).0);
    assert!(grades.len() == 3 && grades.iter().all(|grade| grade["review"] == "not-built"));
    assert!(grades[0]["error"].as_str().unwrap().contains("outside its folder"));
    assert!(!outside.exists());
}

#[test]
fn a_zip_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut zip = ZipWriter::new(File::create(folder.path().join("large.zip")).unwrap());
    zip.start_file("zeros", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    io::copy(&mut io::repeat(0).take((256 << 20) + 1), &mut zip).unwrap();
    zip.finish().unwrap();
    run_in(&folder, &[&GRADE[..], &["large.zip"]].concat())
        .code(1)
        .stdout(contains("over 256 MiB"));
}

#[test]
fn what_is_no_submission_gets_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("broken.zip"), "<html>Sign in</html>").unwrap();
    fs::write(folder.path().join("Game.dll"), "MZ").unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    let run = |name| run_in(&folder, &["grade", name]);
    run("broken.zip").code(1).stdout(contains("is no zip"));
    run("empty").code(1).stdout(contains("no .NET project").and(contains("--run")));
    run("Game.dll").code(2).stderr(contains("dotnet Game.dll"));
}
