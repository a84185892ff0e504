//! `grade` as a teacher uses it: the choice of checks, points, builds and the reports to hand out.

use std::fs;
use std::process::Command;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::grade::{AMPLE_TIME, SOLUTION, failed, grade, solution};
use crate::streams::closed_pipe;
use crate::support::{BINARY, objects, run_in, shell, supertoe, texts};

/// Each check as `name:status`.
fn statuses(grade: &Value) -> String {
    let checks = grade["checks"].as_array().unwrap().iter();
    let statuses: Vec<_> =
        checks.map(|check| format!("{}:{}", check["name"], check["status"])).collect();
    statuses.join(" ").replace('"', "")
}

#[test]
fn a_fault_whose_check_is_left_out_is_forgiven() {
    for (fault, checks) in [
        ("labels", "layout"),
        ("grouped", "order"),
        ("all-marks", "stray-marks"),
        ("counts-line-only", "counts"),
        ("plays-in-won", "board-won"),
        ("passes-turn", "occupied,board-won"),
        ("needs-spaces", "whitespace"),
        ("no-spaces", "whitespace"),
        ("short-list", "random"),
        ("panics", "malformed"),
    ] {
        let grade = grade(&solution(fault), &["--skip", checks]);
        let left = 13 - checks.split(',').count();
        assert_eq!((&grade["passed"], &grade["score"]), (&true.into(), &left.into()), "{grade}");
        assert_eq!(grade["checks"].as_array().unwrap().len(), left + 8);
    }
}

#[test]
fn leaving_a_check_out_forgives_no_other_fault() {
    let grade = |faults, options| grade(&solution(faults), options);
    assert_eq!(failed(&grade("grouped,all-marks", &["--skip=order"]), true), "stray-marks");
    assert_eq!(failed(&grade("plays-in-won,short-list", &["--skip=board-won"]), true), "random");
    assert_eq!(statuses(&grade("grouped", &["--only=random,lines"])), "lines:pass random:pass");
    assert_eq!(statuses(&grade("canned", &["--only=occupied"])), "occupied:skipped");
    assert_eq!(statuses(&self::grade("true", &["--only=malformed"])), "malformed:skipped");
    assert_eq!(grade("panics-on-diagonal", &["--skip=exit"])["passed"], false);
}

#[test]
fn only_a_pass_earns_its_points() {
    let options =
        ["--points=lines=2.5,occupied=4,random=0.1,depth-3=3", "--require=depth-3,letter-case"];
    let grade = grade(&solution("overwrites,open-letter-case"), &options);
    assert_eq!(failed(&grade, true), "occupied letter-case");
    assert_eq!((&grade["score"], &grade["max_score"]), (&json!(15.6), &json!(20.6)));
}

#[test]
fn a_check_without_games_is_skipped_and_earns_nothing() {
    let grade = grade(BINARY, &["--games=0", "--only=example,random"]);
    assert_eq!(statuses(&grade), "example:pass random:skipped");
    assert_eq!((&grade["score"], &grade["max_score"]), (&1.into(), &2.into()));
}

#[test]
fn options_that_cannot_be_met_are_refused_before_anything_runs() {
    for (options, words) in [
        (&["--only=line"][..], "lines"),
        (&["--points=line=2"], "one of the checks"),
        (&["--points=lines=-1"], "--points"),
        (&["--only=lines", "--skip=lines"], "every check is left out"),
        (&["--build=make"], "--run"),
        (&["--env=KEY=value"], "name of a variable"),
        (&["--run=game", "other"], "no {}"),
        (&["--format=gradescope", "other"], "one program"),
    ] {
        supertoe(&["grade", "missing"])
            .args(options)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(words));
    }
}

#[test]
fn a_closed_pipe_turns_no_failure_into_a_pass() {
    let mut command = Command::new(BINARY);
    command.args(["grade", "--only=example", "true"]).stdout(closed_pipe());
    assert_eq!(command.status().unwrap().code(), Some(1));
}

const HARD_NAME: &str = "o'hara \"b\" $x";

/// A folder for each student, with a script that builds their program.
fn class() -> TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let builds = |faults| format!(r#"echo 'exec "${{0%game}}solution" {faults} "$@"' > "$1/game""#);
    for (name, script) in [
        ("ann", builds("none")),
        ("bo", "echo 'Game.cs(3): error'; echo 'no semicolon' >&2; exit 3".into()),
        (HARD_NAME, builds("grouped")),
        ("slow", "sleep 600".into()),
    ] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::hard_link(&*SOLUTION, folder.path().join(name).join("solution")).unwrap();
        fs::write(folder.path().join(name).join("build"), script).unwrap();
    }
    folder
}

const CLASS: [&str; 5] =
    ["grade", AMPLE_TIME, "--games=3", "--build=sh {}/build {}", "--run=sh {}/game"];

#[test]
fn a_submission_that_does_not_build_spoils_no_other() {
    let folder = class();
    let assert =
        run_in(&folder, &[&CLASS[..], &["--format=json", "ann", "bo", HARD_NAME]].concat());
    let grades = objects(&texts(&assert.code(1)).0);
    let marks: Vec<_> = grades
        .iter()
        .map(|grade| json!([grade["program"], grade["score"], grade["error"]]))
        .collect();
    let error = "the build failed with exit code 3";
    assert_eq!(
        marks,
        [json!(["ann", 13, null]), json!(["bo", 0, error]), json!([HARD_NAME, 12, null])]
    );
    assert_eq!([&grades[0]["review"], &grades[1]["review"]], [&Value::Null, &json!("not-built")]);
    assert_eq!(grades[1]["build_output"], "Game.cs(3): error\nno semicolon");
}

#[test]
fn a_submission_without_its_script_is_not_built() {
    let folder = class();
    run_in(&folder, &["grade", AMPLE_TIME, "--run=sh {}/game", "--format=json", "bo"])
        .code(1)
        .stdout(contains(r#""error":"it has no game""#).and(contains("not-built")));
}

#[test]
fn a_build_that_hangs_is_ended() {
    let folder = class();
    run_in(&folder, &[&CLASS[..], &["--build-timeout=200ms", "slow"]].concat())
        .code(1)
        .stdout(contains("did not end within 200ms").and(contains("Score: 0 of 13")));
}

#[test]
fn each_student_gets_a_file_whose_command_repeats_the_failure() {
    let folder = class();
    let options = ["--format=tsv", "--feedback=out/1", "ann", "./ann", "bo", HARD_NAME];
    let (table, _) = texts(&run_in(&folder, &[&CLASS[..], &options].concat()).code(1));
    let scores: Vec<_> = table.lines().map(|row| row.rsplit('\t').nth(2).unwrap()).collect();
    assert_eq!(scores, ["score", "13", "13", "0", "12"]);

    let read = |name| fs::read_to_string(folder.path().join("out/1").join(name)).unwrap();
    assert!(read("ann.txt").starts_with("ann passed\nScore: 13 of 13\n"));
    assert!(read("ann-2.txt").starts_with("./ann passed"));
    assert!(read("bo.txt").contains("no semicolon"));
    let report = read("o'hara _b_ $x.txt");
    assert!(
        report.contains("12 of 13\n\nMend this first, under order: It groups line 2 by board.\n")
    );
    assert!(!report.contains("depth-1"), "{report}");
    let got = report.lines().find_map(|line| line.trim().strip_prefix("got ")).unwrap().trim();
    shell("sh", &folder, report.lines().last().unwrap()).success().stdout(contains(got));
}

#[test]
fn gradescope_gets_a_test_for_each_check_and_scores_that_add_up() {
    let program = solution("overwrites,escape-codes");
    let assert =
        supertoe(&["grade", AMPLE_TIME, "--format=gradescope", "--points=lines=3", &program])
            .assert();
    let results: Value = serde_json::from_str(&texts(&assert.code(1)).0).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let sum = |key| tests.iter().map(|test| test[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((&results["score"], sum("score"), sum("max_score")), (&13.into(), 13, 15));
    assert!(tests.iter().all(|test| test["status"] == "passed" || test["status"] == "failed"));
    let output =
        |name| tests.iter().find(|test| test["name"] == name).unwrap()["output"].as_str().unwrap();
    assert!(output("occupied").contains("To repeat it:") && output("random").contains("Any game"));
    assert!(results["test_output_format"] == "text" && !output("layout").contains('\x1b'));
}
