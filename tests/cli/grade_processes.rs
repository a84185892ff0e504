//! `grade`, on programs that hang, flood, fork or read stdin.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use predicates::str::contains;
use rustix::process::Signal;
use tempfile::TempDir;

use crate::grade::{failed, grade, solution};
use crate::signals::{send, start};
use crate::support::{BINARY, shell, texts, wait_until};

/// The command that runs `body` as a shell script in `folder`, where `answer` gives a right answer.
pub fn script(folder: &TempDir, body: &str) -> String {
    let path = folder.path().join("program.sh");
    let setup = format!("cd '{}'\nanswer() {{ '{BINARY}' \"$@\"; }}", folder.path().display());
    fs::write(&path, format!("{setup}\n{body}\n")).unwrap();
    format!("sh '{}'", path.display())
}

/// Checks that `count` or more processes have noted themselves in `pids`, and that all have ended.
pub fn assert_ended(folder: &TempDir, count: usize) {
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    assert!(pids.lines().count() >= count, "{pids}");
    // The shell lists itself too, so that a `ps` that fails is not taken for an empty list.
    let list = format!("ps -o stat= -p $$,{}", pids.lines().collect::<Vec<_>>().join(","));
    wait_until(&format!("these processes have ended:\n{pids}"), || {
        let (states, _) = texts(&shell("sh", ".", &list).success());
        states.lines().filter(|state| !state.contains('Z')).count() == 1
    });
}

#[test]
fn a_program_that_always_hangs_costs_three_timeouts_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let command = script(&folder, "echo >> runs; sleep 600 & echo $! >> pids; wait");
    assert_eq!(failed(&grade(&command, &["--timeout=5s", "--jobs=8"]), true), "example exit lines");
    assert_eq!(fs::read(folder.path().join("runs")).unwrap().len(), 3);
    assert_ended(&folder, 3);
}

#[test]
fn a_hang_on_one_rule_fails_that_rule() {
    assert_eq!(failed(&grade(&solution("hangs-on-taken"), &["--timeout=5s"]), true), "occupied");
}

#[test]
fn a_hang_after_each_answer_fails_only_exit() {
    let grade = grade(&solution("never-ends"), &["--timeout=3s", "--jobs=16", "--games=3"]);
    assert_eq!((failed(&grade, true), &grade["score"]), ("exit".into(), &12.into()));
}

#[test]
fn an_endless_flood_is_cut_short() {
    let grade = grade("yes", &["--timeout=300ms"]);
    assert_eq!(failed(&grade, true), "example exit lines");
    assert!(grade.to_string().len() < 20_000);
}

/// Unlike an endless flood, this one is sure to have come in full before the program is judged.
#[test]
fn a_flood_that_ends_is_cut_short_too() {
    let folder = tempfile::tempdir().unwrap();
    let grade = grade(&script(&folder, "yes flood | head -n 50000"), &["--games=0"]).to_string();
    assert!(grade.contains("flood") && grade.len() < 20_000, "{} bytes", grade.len());
}

#[test]
fn noise_on_stderr_and_reading_stdin_do_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let command = script(&folder, r#"cat; head -c 200000 /dev/zero >&2; echo >&2; answer "$@""#);
    assert_eq!(grade(&command, &["--games=0"])["passed"], true);
}

#[test]
fn children_that_hold_the_pipe_are_ended() {
    let folder = tempfile::tempdir().unwrap();
    // Only Linux lets a child be found once it has a session of its own.
    let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let body = format!(
        r#"sleep 600 & echo $! >> pids; {escape} sleep 600 & echo $! >> pids; answer "$@""#
    );
    assert_eq!(grade(&script(&folder, &body), &["--games=0", "--jobs=4"])["passed"], true);
    assert_ended(&folder, 100);
}

#[test]
fn a_program_that_ignores_its_argument_is_asked_about_it() {
    let grade = grade("sh -c 'echo Enter your moves:; read moves; true'", &[]);
    assert!(grade["checks"][0]["message"].as_str().unwrap().contains("from its argument"));
    assert_eq!(failed(&grade, true), "example lines");
}

#[test]
fn every_request_to_end_ends_the_programs_too() {
    for signal in [Signal::INT, Signal::QUIT, Signal::TERM, Signal::HUP] {
        let folder = tempfile::tempdir().unwrap();
        let command = script(&folder, "sleep 600 & echo $! >> pids; touch started; wait");
        let mut child = start(Path::new("."), &["grade", "--timeout=1h", &command]);
        wait_until("the program has started", || folder.path().join("started").exists());
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()), "{signal:?}");
        assert_ended(&folder, 1);
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    script(&folder, r#"kill -HUP $PPID; kill -INT $PPID; answer "$@""#);
    let grading = "trap '' INT; nohup supertoe grade --only=example,layout 'sh program.sh'";
    shell("sh", &folder, grading).success().stdout(contains("Score: 2 of 2"));
}

/// Such a process is left by an earlier `supertoe` that had the same process number.
#[test]
fn a_process_of_another_run_is_never_ended() {
    let folder = tempfile::tempdir().unwrap();
    let grading = r#"sh -c 'SUPERTOE_RUN=$$.0. sleep 600 >/dev/null 2>&1 & echo $! > pid
        exec supertoe grade --only=example supertoe'
        ps -o stat= -p "$(cat pid)"; kill "$(cat pid)""#;
    let (output, _) = texts(&shell("sh", &folder, grading).success());
    assert!(output.lines().last().unwrap().trim().starts_with('S'), "{output}");
}
