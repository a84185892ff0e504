//! `grade`, on a solution whose faults can be switched on.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::support::{BINARY, REFERENCE, objects, run_in, supertoe, texts};

/// A time for each game that a program reaches only if it hangs.
const AMPLE_TIME: &str = "--timeout=2m";

/// The command that runs the solution with `faults`.
pub fn solution(faults: &str) -> String {
    static PROGRAM: LazyLock<String> = LazyLock::new(|| {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2024",
            "-Copt-level=1",
            "-Cstrip=symbols",
            "tests/programs/solution.rs",
        ]);
        assert!(rustc.arg("--out-dir").arg(&folder).status().unwrap().success());
        folder.join("solution").display().to_string()
    });
    format!("'{}' '{faults}'", *PROGRAM)
}

/// Grades `command`, which has ample time unless `options` limit it.
pub fn grade(command: &str, options: &[&str]) -> Value {
    let is_limited = options.iter().any(|option| option.starts_with("--timeout"));
    let time = (!is_limited).then_some(AMPLE_TIME);
    let assert = supertoe(&["grade", "--format=json", command]).args(time).args(options).assert();
    let grade = objects(&texts(&assert).0).remove(0);
    assert.code(i32::from(grade["passed"] != true));
    grade
}

/// The checks with this `status`, among the required or the optional ones.
fn with_status<'a>(grade: &'a Value, status: &str, required: bool) -> Vec<&'a Value> {
    let checks = grade["checks"].as_array().unwrap().iter();
    checks.filter(|check| check["status"] == status && check["required"] == required).collect()
}

pub fn failed(grade: &Value, required: bool) -> String {
    let names = with_status(grade, "fail", required)
        .into_iter()
        .map(|check| check["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

fn runs(log: &Path) -> u64 {
    fs::metadata(log).unwrap().len()
}

#[test]
fn supertoe_and_a_right_solution_pass_every_check() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    for command in [BINARY.into(), solution(&format!("log={}", log.display()))] {
        let grade = grade(&command, &["--strict"]);
        assert_eq!(
            [true, false].map(|required| with_status(&grade, "pass", required).len()),
            [13, 8],
            "{grade}"
        );
    }
    assert!(runs(&log) <= 150, "{} runs", runs(&log));
}

/// Faults, the required checks that they fail, and what the last of those says.
const FAULTS: [(&str, &str, &str); 31] = [
    ("wrong-example", "example", "counts 1.3, 0.0"),
    ("labels", "layout", "more than the three lines"),
    ("swapped-lines", "layout", "in another order"),
    ("chatty", "layout", "belong on stderr"),
    ("escape-codes", "layout", "escape codes"),
    ("utf-16", "layout", "UTF-16"),
    ("exits-1", "exit", "exit code 1"),
    ("waits-for-key,open-error-exit", "exit", "waits for a key"),
    ("misses-diagonal", "lines", "the diagonal from NE to SW does not win."),
    ("misses-left-column", "example lines", "left column does not win on the large board"),
    ("o-never-wins", "lines", "O can't win"),
    ("full-is-drawn", "lines", "a full board is drawn"),
    ("grouped", "order", "groups line 2 by board"),
    ("sorted-boards", "order", "line 1 in reading order"),
    ("all-marks", "stray-marks", "all of the winner's marks in a winning board"),
    ("all-boards", "stray-marks", "every board that the winner won"),
    ("winner-first", "counts", "the winner's count first"),
    ("counts-line-only", "example counts", "only the boards on the winning line"),
    ("overwrites", "occupied", "replaces the mark"),
    ("plays-in-won", "board-won", "a move in a won board is played"),
    ("passes-turn", "occupied board-won", "acts as if a rejected move passes the turn"),
    ("gives-draw", "drawn-board", "goes to the player who filled it"),
    ("stumbles-on-draw", "drawn-board", "crashes"),
    ("no-spaces", "whitespace", "a space after each comma"),
    ("needs-spaces", "whitespace", "no space after a comma"),
    ("panics", "malformed", "crashes"),
    ("silent", "malformed", "says nothing"),
    ("skips-unknown", "malformed", "prints a report"),
    ("short-list", "random", "finds no winner"),
    ("labels,no-spaces,grouped,overwrites", "layout order occupied whitespace", "a space"),
    ("other-way,misses-diagonal,passes-turn", "lines occupied board-won", "passes the turn"),
];

#[test]
fn each_fault_fails_its_own_check_with_a_small_fair_game() {
    let folder = tempfile::tempdir().unwrap();
    for (index, (faults, checks, words)) in FAULTS.into_iter().enumerate() {
        let log = folder.path().join(index.to_string());
        let grade = grade(&solution(&format!("{faults},log={}", log.display())), &[]);
        assert_eq!(failed(&grade, true), checks, "{faults}: {grade}");
        let failures = with_status(&grade, "fail", true);
        assert!(
            failures.last().unwrap()["message"].as_str().unwrap().contains(words),
            "{faults}: {grade}"
        );
        assert!(runs(&log) <= 150 + 200 * failures.len() as u64);
        for failure in failures.into_iter().filter(|failure| failure["name"] != "malformed") {
            let game = failure["game"].as_str().unwrap();
            assert!(
                game.split(',').count() < if faults == "short-list" { 45 } else { 30 },
                "{faults}: {game}"
            );
            let expected = format!("{}\n", failure["expected"].as_str().unwrap());
            supertoe(&[game]).assert().stdout(expected.clone());
            let other = shlex::split(&solution("other-way")).unwrap();
            assert_eq!(
                Command::new(&other[0]).args([&other[1], game]).output().unwrap().stdout,
                expected.as_bytes()
            );
        }
    }
}

#[test]
fn deciding_every_open_point_the_other_way_passes_unless_strict() {
    for seed in ["1", "2", "3"] {
        let grade = grade(&solution("other-way"), &["--seed", seed]);
        assert_eq!(
            (with_status(&grade, "pass", true).len(), with_status(&grade, "fail", false).len()),
            (13, 8),
            "{grade}"
        );
    }
    for point in
        ["won-order", "double-line", "no-winner", "late-moves", "letter-case", "error-exit"]
    {
        let grade = grade(&solution(&format!("open-{point}")), &["--strict", "--games=3"]);
        assert_eq!((failed(&grade, false), &grade["passed"]), (point.into(), &false.into()));
    }
}

#[test]
fn jobs_change_no_result() {
    let programs = ["passes-turn", "grouped,labels", "none"].map(solution);
    let run = |jobs| {
        texts(&supertoe(&["grade", AMPLE_TIME, "--jobs", jobs]).args(&programs).assert().code(1)).0
    };
    let report = run("1");
    assert!(report.contains("1 of 3 passed."), "{report}");
    assert_eq!(report, run("7"));
}

#[test]
fn the_users_own_cases_are_judged_and_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("cases"), text).unwrap();
    let run = |faults, options: &[&str]| {
        let usual = ["--cases=cases", "--games=0", "--format=tsv", AMPLE_TIME];
        run_in(&folder, &[&["grade", &solution(faults)][..], &usual, options].concat())
    };
    write(&format!("# ours\n{REFERENCE}\nCC.CC\n3x3: 5\n"));
    run("other-way", &[])
        .success()
        .stdout(contains("\tcases\t"))
        .stderr(contains("--strict takes all"));
    let cases = folder.path().join("cases").display().to_string();
    assert_eq!(
        failed(&grade(&solution("open-no-winner"), &["--cases", &cases, "--strict"]), true),
        "cases"
    );
    assert_eq!(
        failed(&grade(&solution("wrong-example"), &["--cases", &cases]), true),
        "example cases"
    );
    write("CC\nWN\n");
    run("none", &[]).code(2).stdout("").stderr(contains("cases:2:1: "));
}

#[test]
fn a_program_that_cannot_start_does_not_stop_the_others() {
    let assert = supertoe(&["grade", AMPLE_TIME, "--format=tsv", "./=missing", BINARY, "'open"])
        .assert()
        .code(2);
    let (table, errors) = texts(&assert);
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(
        rows.iter().map(|row| (row.len(), row[1])).collect::<Vec<_>>(),
        ["passed", "false", "true", "false"].map(|p| (23, p))
    );
    assert!(errors.contains("can't start ./=missing") && errors.contains("quotes"), "{errors}");
}

#[test]
fn the_text_report_explains_a_failure_and_keeps_escape_codes_out() {
    let assert = supertoe(&["grade", AMPLE_TIME, &solution("escape-codes,grouped"), BINARY])
        .assert()
        .code(1);
    let (report, _) = texts(&assert);
    for part in [
        "FAIL     order",
        "The rule:",
        "expected  ",
        "^^^^^",
        "X has won.",
        "To repeat it:",
        r"\u{1b}[2J",
        "1 of 2 passed.",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
    assert!(!report.contains(['\x1b', '\x07']));
}

#[test]
fn junit_fails_only_what_counts() {
    supertoe(&["grade", AMPLE_TIME, "--format=junit", &solution("other-way,escape-codes")])
        .assert()
        .code(1)
        .stdout(
            contains(r#"tests="21" skipped="8" failures="1" errors="0""#)
                .and(contains("\x1b").not()),
        );
}

#[test]
fn the_list_has_the_referees_answers() {
    let (list, _) = texts(&supertoe(&["grade", "--list"]).assert().success());
    let lines: Vec<_> = list.lines().collect();
    let games = lines.windows(4).filter(|lines| {
        lines[0].starts_with("  ") && lines[0].contains(',') && !lines[0].starts_with("   ")
    });
    let games = games.filter(|lines| !lines[0].contains('$') && !lines[1].contains("error"));
    let (games, answers): (String, String) = games
        .map(|lines| {
            (
                lines[0].replace('\'', "") + "\n",
                lines[1..].iter().map(|line| line.trim().to_owned() + "\n").collect::<String>(),
            )
        })
        .unzip();
    assert!(games.lines().count() > 80);
    supertoe(&["batch"]).write_stdin(games).assert().success().stdout(answers);
}
