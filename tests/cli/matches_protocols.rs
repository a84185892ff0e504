//! `match` forgives what each protocol's own referee does.

use std::fs;

use serde_json::json;

use crate::matches_setup::{heard, meet};

const PATIENT: [&str; 2] = ["--margin=1m", "--startup=1m"];

/// A Gomocup brain that fills the board from the top. `cases` come before its own, and it runs
/// `answer` to give `$move`.
fn brain(cases: &str, answer: &str) -> String {
    format!(
        r#"echo >> runs
        play() {{ n=0
            while move=$((n % 15)),$((n / 15)); [ "${{taken#* $move }}" != "$taken" ]; do n=$((n + 1)); done
            taken="$taken$move "; {answer}; }}
        while read -r line; do line=${{line%?}}; case $line in
            {cases}
            START*|RESTART) taken=' '; echo OK;;
            ABOUT) echo 'name="mock"';;
            BEGIN|DONE) play;;
            TURN*) taken="$taken${{line#* }} "; play;;
            *,*,*) taken="$taken${{line%,*}} ";;
            INFO*|BOARD) ;;
            END) exit;;
            *) echo ERROR Unknown command;;
        esac; done"#
    )
}

/// The causes of a brain's forfeits in two games, and how often it was started.
fn fate(cases: &str, answer: &str) -> (serde_json::Value, usize) {
    let folder = tempfile::tempdir().unwrap();
    let forfeits = meet(&folder, "gomocup", &brain(cases, answer), &PATIENT).0;
    (forfeits, fs::read(folder.path().join("runs")).unwrap().len())
}

#[test]
fn a_brain_may_remark_in_any_case_and_write_after_its_move() {
    for answer in [
        "echo Message hm; echo debug 1,1; echo; echo $move",
        "echo $move is best",
        "echo $move; echo MESSAGE done",
        r#"echo " ${move%,*}, ${move#*,}""#,
    ] {
        assert_eq!(fate("", answer), (json!([]), 1), "{answer}");
    }
}

#[test]
fn about_and_restart_are_optional() {
    for (cases, runs) in [
        ("ABOUT) ;;", 1),
        ("ABOUT) echo UNKNOWN command;;", 1),
        ("ABOUT) echo just a bot;;", 1),
        ("ABOUT) exit;;", 2),
        ("RESTART) echo UNKNOWN;;", 2),
        ("RESTART) exit;;", 2),
    ] {
        assert_eq!(fate(cases, "echo $move"), (json!([]), runs), "{cases}");
    }
}

#[test]
fn a_brain_that_drops_a_word_after_its_move_is_asked_until_it_listens() {
    let drops_a_word =
        r#"echo $move; read -r word rest; [ -z "$rest" ] || echo ERROR Unknown command"#;
    assert_eq!(fate("", drops_a_word), (json!([]), 1));
}

#[test]
fn a_brain_that_refuses_a_rule_forfeits_though_it_plays_on() {
    let causes = fate("'INFO rule'*) echo ERROR Unknown rule;;", "echo $move").0;
    assert_eq!(causes, json!(["unreadable", "unreadable"]));
}

#[test]
fn a_brain_that_always_listens_is_soon_trusted() {
    let heard = heard("gomocup", &["--variant=26x26"]);
    let [checks, turns] = ["ABOUT", "TURN"].map(|word| heard.matches(word).count());
    // On a busy machine an answer may be late, and then the checks go on.
    assert!(turns > 150 && (checks == 101 || heard.contains("ABOUT\nABOUT")), "{checks} {turns}");
}

#[test]
fn what_codingame_would_refuse_is_played_with_one_warning() {
    for (form, warnings) in
        [("%s good luck", 0), ("%s\\r", 0), (" %s", 1), ("%s ", 1), ("\\n%s", 1)]
    {
        let body = format!(
            r#"answer engine --opponent random | while read -r move; do printf '{form}\n' "$move"; done"#
        );
        let (causes, stderr) = meet(&tempfile::tempdir().unwrap(), "codingame", &body, &PATIENT);
        assert_eq!(
            (causes, stderr.matches("would refuse").count()),
            (json!([]), warnings),
            "{form}"
        );
    }
}

#[test]
fn a_move_that_is_too_slow_for_codingame_gets_one_warning() {
    // The engine thinks for too long, and is cut off after three moves.
    let body = "answer engine --time 150ms | {
        for turn in 1 2 3; do read -r move; echo $move; done; echo enough; }";
    let (_, stderr) = meet(&tempfile::tempdir().unwrap(), "codingame", body, &PATIENT);
    assert_eq!(stderr.matches("where CodinGame allows").count(), 1, "{stderr}");
}
