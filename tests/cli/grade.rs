//! `grade`, on a solution whose faults can be switched on.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::support::{BINARY, REFERENCE, objects, run_in, supertoe, texts};

/// A time for each game that a program reaches only if it hangs.
pub const AMPLE_TIME: &str = "--timeout=2m";

/// Compiles the program with this `name` in `tests/programs`, and gives its path.
pub fn compile(name: &str) -> String {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Copt-level=2", "-Ccodegen-units=1", "-Cstrip=symbols"]);
    rustc.arg(format!("tests/programs/{name}.rs")).arg("--out-dir").arg(&folder);
    assert!(rustc.status().unwrap().success());
    folder.join(name).display().to_string()
}

pub static SOLUTION: LazyLock<String> = LazyLock::new(|| compile("solution"));

/// The command that runs the solution with `faults`.
pub fn solution(faults: &str) -> String {
    format!("'{}' '{faults}'", *SOLUTION)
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
pub fn with_status<'a>(grade: &'a Value, status: &str, required: bool) -> Vec<&'a Value> {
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
    assert!(runs(&log) <= 250, "{} runs", runs(&log));
}

/// Faults, the required checks that they fail, and what the last of those says.
const FAULTS: &[(&str, &str, &str)] = &[
    ("wrong-example", "example", "counts 1.3, 0.0"),
    ("labels", "layout", "more than the three lines"),
    ("swapped-lines", "layout", "in another order"),
    ("chatty", "layout", "belong on stderr"),
    ("banner", "layout", "more than the three lines"),
    ("escape-codes", "layout", "escape codes"),
    ("utf-16", "layout", "UTF-16"),
    ("on-stderr", "layout", "the three lines on stderr"),
    ("exits-1", "exit", "exit code 1"),
    ("waits-for-key,open-error-exit", "exit", "waits for a key"),
    ("misses-diagonal", "lines", "the diagonal from NE to SW does not win."),
    ("misses-left-column", "example lines", "left column does not win on the large board"),
    ("misses-top-row", "lines", "the top row does not win."),
    ("misses-small-middle-row", "lines", "the middle row does not win on a small board"),
    ("misses-diagonals", "example lines", "diagonals do not win."),
    ("rows-wrap", "lines", "marks but no line"),
    ("mistyped-line", "lines", "marks but no line"),
    ("panics-on-diagonal", "exit lines", "crashes"),
    ("drops-last-mark", "example lines", "out of line 2"),
    ("o-never-wins", "lines", "O can't win"),
    ("full-is-drawn", "lines", "a full board is drawn"),
    ("grouped", "order", "groups line 2 by board"),
    ("sorted-boards", "order", "line 1 in reading order"),
    ("all-marks", "stray-marks", "all of the winner's marks in a winning board"),
    ("all-boards", "stray-marks", "every board that the winner won"),
    ("repeats-board", "example stray-marks", "lists a square twice on line 1"),
    ("winner-first", "counts", "the winner's count first"),
    ("counts-line-only", "example counts", "only the boards on the winning line"),
    ("o-first", "example counts", "O's count before X's"),
    ("no-counts", "example counts", "prints no counts"),
    ("refuses-taken", "occupied", "gives no answer when a move has to be rejected"),
    ("stops-at-rejection", "occupied board-won", "ends the game"),
    ("panics-on-rejection", "occupied board-won", "crashes"),
    ("overwrites", "occupied", "replaces the mark"),
    ("plays-in-won", "board-won", "a move in a won board is played"),
    ("passes-turn", "occupied board-won", "acts as if a move in a won board passes the turn"),
    ("gives-draw", "counts drawn-board", "goes to the player who filled it"),
    ("stumbles-on-draw", "exit drawn-board", "crashes"),
    ("no-spaces", "example whitespace", "a space after each comma"),
    ("only-spaces", "whitespace", "a tab after each comma"),
    ("space-separates", "whitespace malformed", "a space for their comma"),
    ("needs-spaces", "whitespace", "no space after a comma"),
    ("panics", "malformed", "crashes"),
    ("panics-without-argument", "malformed", "no argument"),
    ("reads-numbers", "malformed", "a number for a board"),
    ("trims-dots", "malformed", "a dot after it"),
    ("waits-after-error", "malformed", "waits for a key"),
    ("silent", "malformed", "says nothing"),
    ("skips-unknown", "malformed", "prints a report"),
    ("reads-two-letters", "malformed", "a letter too many"),
    ("stops-reading-at-win", "malformed", "after the winning move"),
    ("panics-on-empty-move", "malformed", "crashes"),
    ("drops-empty-steps", "malformed", "two dots"),
    ("panics-on-late-rejection", "exit", "moves after its end"),
    ("panics-without-winner", "exit", "a game that nobody has won"),
    ("counts-each-line", "counts", "counts 1.4"),
    ("second-rejection-passes", "occupied board-won", "when a move has to be rejected"),
    ("short-list", "random", "limit on a game's length: it takes 81 moves"),
    ("refuses-long", "random", "it takes 40 moves"),
    ("byte-index", "random", "it takes 255 moves"),
    ("waits-for-key,panics-on-diagonal", "exit lines", "crashes"),
    ("waits-after-error,waits-without-winner", "exit", "waits for a key"),
    ("reads-numbers,refuses-unwon", "malformed", "a number for a"),
    ("stops-at-rejection,refuses-unwon", "occupied board-won", "ends the game"),
    ("chatty,passes-turn", "layout occupied board-won", "passes the turn"),
    ("misses-top-row,passes-turn", "lines occupied board-won", "passes the turn"),
    ("misses-diagonal,winner-first", "lines counts", "the winner's count first"),
    ("rows-wrap,all-marks", "lines stray-marks", "line 2"),
    ("labels,no-spaces,grouped,overwrites", "example layout order occupied whitespace", "a space"),
    ("other-way,misses-diagonal,passes-turn", "lines occupied board-won", "passes the turn"),
];

#[test]
#[expect(clippy::print_stdout, reason = "the docs give this count")]
fn each_fault_fails_its_own_check_with_a_small_fair_game() {
    let mut losses = Vec::new();
    let folder = tempfile::tempdir().unwrap();
    for (index, &(faults, checks, words)) in FAULTS.iter().enumerate() {
        let log = folder.path().join(index.to_string());
        let grade = grade(&solution(&format!("{faults},log={}", log.display())), &[]);
        assert_eq!(failed(&grade, true), checks, "{faults}: {grade}");
        let failures = with_status(&grade, "fail", true);
        assert!(
            failures.last().unwrap()["message"].as_str().unwrap().contains(words),
            "{faults}: {grade}"
        );
        assert!(with_status(&grade, "skipped", true).is_empty(), "{grade}");
        losses.extend((!faults.contains(',')).then(|| 13 - grade["score"].as_u64().unwrap()));
        assert!(runs(&log) <= 250 + 200 * failures.len() as u64);
        // Every fair program gives the same answer to a game that is won.
        let is_won =
            |failure: &&Value| failure["expected"].as_str().unwrap().starts_with(['N', 'C', 'S']);
        for failure in failures.into_iter().filter(is_won) {
            let game = failure["game"].as_str().unwrap();
            let is_about_length = words.contains("it takes");
            assert!(is_about_length || game.split(',').count() < 30, "{faults}: {game}");
            let expected = format!("{}\n", failure["expected"].as_str().unwrap());
            supertoe(&[game]).assert().stdout(expected.clone());
            let other = shlex::split(&solution("other-way")).unwrap();
            let answer = Command::new(&other[0]).args([&other[1], game]).assert().success();
            // These two faults show only in games that leave some of the lines open.
            let skipped = match faults {
                "counts-each-line" => 2,
                "panics-on-late-rejection" => continue,
                _ => 0,
            };
            let answer = texts(&answer).0;
            assert!(answer.lines().skip(skipped).eq(expected.lines().skip(skipped)), "{answer}");
        }
    }
    let mild = losses.iter().filter(|&&lost| lost <= 2).count();
    println!("{mild} of {} programs with one fault lose at most 2 points", losses.len());
    assert!(10 * mild >= 9 * losses.len() && !losses.contains(&0));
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
        ["passed", "false", "true", "false"].map(|p| (26, p))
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
    let list = |format| texts(&supertoe(&["grade", "--list", format]).assert().success()).0;
    let (text, games) = (list("--format=text"), objects(&list("--format=json")));
    assert!(games.len() > 150);
    for entry in games.iter().filter(|entry| entry["no_argument"] != true) {
        let game = entry["game"].as_str().unwrap();
        let referee = supertoe(&[game]).assert();
        let Some(lines) = entry["expected"].as_array() else {
            referee.failure().stdout("");
            continue;
        };
        let lines: Vec<_> = lines.iter().map(|line| line.as_str().unwrap()).collect();
        referee.success().stdout(lines.join("\n") + "\n");
        assert!(
            text.contains(&format!("    {}\n    {}", lines[1], lines[2])) || lines[1].is_empty()
        );
    }
    assert!(games.iter().all(|entry| entry["check"].is_string() && entry["required"].is_boolean()));
}
