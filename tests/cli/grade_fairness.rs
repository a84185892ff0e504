//! `grade` gives no point without evidence, says only what is true, and flags the marks to look at.

use std::fs;
use std::process::Command;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::grade::{AMPLE_TIME, compile, failed, grade, solution, with_status};
use crate::grade_processes::script;
use crate::support::{objects, run_in, supertoe, texts};

fn message<'a>(grade: &'a Value, name: &str) -> &'a str {
    let check = grade["checks"].as_array().unwrap().iter().find(|check| check["name"] == name);
    check.unwrap()["message"].as_str().unwrap()
}

#[test]
fn programs_that_do_not_play_earn_no_point_for_a_rule() {
    let impostor = compile("impostor");
    let kinds =
        String::from_utf8(Command::new(&impostor).arg("kinds").output().unwrap().stdout).unwrap();
    assert_eq!(kinds.lines().count(), 28);
    for kind in kinds.lines() {
        let grade = grade(&format!("'{impostor}' {kind}"), &["--strict"]);
        if kind.starts_with("constant") || kind.starts_with("random") {
            assert_eq!(
                (&grade["score"], &grade["review"]),
                (&json!(0), &json!("ignores-argument")),
                "{kind}"
            );
            assert!(message(&grade, "lines").contains("from its argument?"), "{kind}");
        } else {
            assert_eq!(grade["review"], "mostly-hidden", "{kind}");
        }
        let passed = [true, false].map(|required| with_status(&grade, "pass", required)).concat();
        assert!(
            passed.iter().all(|check| check["name"] == "layout" || check["name"] == "exit"),
            "{grade}"
        );
        assert!(!grade.to_string().contains("acts as if"), "{grade}");
    }
}

#[test]
fn a_program_that_ignores_its_argument_is_told_that_and_little_else() {
    let grade = grade(&solution("canned"), &[]);
    assert_eq!((failed(&grade, true), &grade["score"]), ("lines".into(), &0.into()));
    let hidden = with_status(&grade, "skipped", true);
    assert!(
        hidden.len() == 12 && hidden.iter().all(|check| check["hidden_by"] == json!(["lines"]))
    );

    let (report, _) =
        texts(&supertoe(&["grade", AMPLE_TIME, "sh -c 'echo Hello'"]).assert().code(1));
    assert_eq!(report.matches("To repeat it:").count(), 1, "{report}");
    assert!(
        report.contains("Mend this first, under example: It answers every game alike"),
        "{report}"
    );
}

#[test]
fn a_program_that_stumbles_on_one_board_does_not_ignore_its_argument() {
    let folder = tempfile::tempdir().unwrap();
    let command = script(&folder, r#"case "$1" in *SE*) exit 1;; esac; answer "$@""#);
    assert_eq!(grade(&command, &[])["review"], "mostly-hidden");
}

#[test]
fn a_refusal_is_not_taken_for_a_known_mistake() {
    for faults in ["refuses-taken", "refuses-taken,other-way"] {
        let grade = grade(&solution(faults), &[]);
        assert!(message(&grade, "occupied").starts_with("It gives no answer when"), "{grade}");
    }
    assert!(
        message(&grade(&solution("passes-turn,other-way"), &[]), "occupied")
            .contains("passes the turn")
    );
}

#[test]
fn a_mistake_is_told_from_its_near_twin() {
    let skipping = grade(&solution("skips-next"), &[]);
    assert_eq!(failed(&skipping, true), "occupied board-won");
    assert!(!skipping.to_string().contains("acts as if"), "{skipping}");
    for (fault, words) in
        [("open-won-order", "first winning mark"), ("first-mark-order", "board's first mark")]
    {
        let grade = grade(&solution(fault), &["--require=won-order"]);
        assert!(message(&grade, "won-order").contains(words), "{grade}");
    }
    assert_eq!(grade(&solution("sends"), &[])["review"], "mostly-hidden");
}

#[test]
fn output_that_is_spelled_otherwise_is_shown_as_it_is() {
    let command = solution("decimal-comma");
    supertoe(&["grade", AMPLE_TIME, &command]).assert().code(1).stdout(contains("  1,3, 0,1\n"));
}

#[test]
fn the_worst_failure_of_a_check_comes_first() {
    let grade = grade(
        &solution("skips-unknown,panics-without-argument,waits-for-key,panics-on-diagonal"),
        &[],
    );
    let [malformed, exit] = ["malformed", "exit"].map(|name| message(&grade, name));
    assert!(
        malformed.starts_with(
            "It crashes (exit code 101) when it is given no argument. It also prints a report"
        ),
        "{malformed}"
    );
    assert!(
        exit.starts_with("It crashes (exit code 101) and gives no answer. It also")
            && exit.contains("waits for a key"),
        "{exit}"
    );
}

#[test]
fn both_ends_of_a_long_output_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        script(&folder, r#"echo First; yes chatter | head -n 500; answer "$@"; echo Last"#);
    supertoe(&["grade", AMPLE_TIME, "--only=layout", &command])
        .assert()
        .code(1)
        .stdout(contains("First").and(contains("Last")));
}

#[test]
fn a_scratch_file_costs_nothing_on_any_number_of_jobs() {
    let folder = tempfile::tempdir().unwrap();
    for faults in ["scratch-file", "scratch-file,misses-diagonal,passes-turn"] {
        let run = |jobs| {
            texts(&run_in(
                &folder,
                &["grade", AMPLE_TIME, "--format=json", jobs, &solution(faults)],
            ))
            .0
        };
        let alone = run("--jobs=1");
        assert_eq!(alone, run("--jobs=8"));
        let grade = &objects(&alone)[0];
        assert_eq!(
            (grade["passed"] == true, &grade["review"]),
            (faults == "scratch-file", &Value::Null)
        );
    }
}

#[test]
fn a_wrong_answer_that_does_not_repeat_is_flagged_and_not_counted() {
    let folder = tempfile::tempdir().unwrap();
    // The first time that it gets the example, and only then, it has the counts wrong.
    let body = r#"case "$1" in "NW.CC, NC.CC"*) mkdir seen && answer "$@" | tr 3 4 && exit;; esac; answer "$@""#;
    let command = script(&folder, body);
    let grade = grade(&command, &["--only=example"]);
    assert_eq!((&grade["passed"], &grade["review"]), (&json!(true), &json!("answers-vary")));
    fs::remove_dir(folder.path().join("seen")).unwrap();
    supertoe(&["grade", AMPLE_TIME, "--only=example", "--format=tsv", &command])
        .assert()
        .stdout(contains("\treview\n").and(contains("\t1\t1\tanswers-vary\n")));
}
