//! Signals and limits from outside: nothing is lost, and nothing hangs.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, heed_signals, objects, shell, wait_until};

const PLAY: &str = "supertoe play 3x3: --opponent human";

pub fn start(folder: &Path, arguments: &[&str]) -> Child {
    heed_signals();
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Reads until a line holds `text`.
fn wait_for(stream: &mut impl Read, text: &str) {
    // A buffer of one byte takes nothing from the stream beyond that line.
    let mut lines = BufReader::with_capacity(1, stream).lines();
    assert!(lines.any(|line| line.unwrap().contains(text)), "`{text}` never came");
}

/// Presses Ctrl-C until `child` ends, and returns its exit code.
fn insist(child: &mut Child) -> Option<i32> {
    wait_until("Ctrl-C has ended it", || {
        send(child, Signal::INT);
        child.try_wait().unwrap().is_some()
    });
    child.wait().unwrap().code()
}

#[test]
fn every_request_to_end_saves_the_game_even_if_it_comes_twice() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let folder = tempfile::tempdir().unwrap();
        let mut play = start(folder.path(), &["play", "3x3: 5", "--opponent=human", "--save=f"]);
        let _open = play.stdin.take();
        wait_for(play.stdout.as_mut().unwrap(), "O to move");
        send(&play, signal);
        send(&play, signal);
        assert_eq!(play.wait().unwrap().code(), Some(130));
        assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "3x3k3: b2\n");
    }
}

#[test]
fn a_second_ctrl_c_ends_a_wait_for_the_lock_after_the_record_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file = File::create(folder.path().join("f")).unwrap();
    file.lock().unwrap();
    let mut play = start(folder.path(), &["play", "3x3: 1 4 2 5 3", "--save=f"]);
    wait_for(play.stderr.as_mut().unwrap(), "3x3k3: a3, a2, b3, b2, c3");
    assert_eq!(insist(&mut play), Some(130));
}

#[test]
fn a_second_ctrl_c_ends_a_wait_for_stdout() {
    let (_unread, mut stdout) = io::pipe().unwrap();
    heed_signals();
    let mut command = Command::new(BINARY);
    command.args(["play", "3x3: 5", "--opponent=human"]).stdout(stdout.try_clone().unwrap());
    let mut play = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut prompt = [0; 3];
    play.stderr.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    assert_eq!(&prompt, b"O> ");

    // The pipe is filled while the command waits for a move. The first Ctrl-C then has it print the
    // record, for which there is no room.
    fcntl_setfl(&stdout, OFlags::NONBLOCK).unwrap();
    let full = io::copy(&mut io::repeat(b'.'), &mut stdout).unwrap_err();
    assert_eq!(full.kind(), io::ErrorKind::WouldBlock);
    // A pipe that refuses a block may still take single bytes.
    while stdout.write(b".").is_ok() {}
    fcntl_setfl(&stdout, OFlags::empty()).unwrap();
    assert_eq!(insist(&mut play), Some(130));
}

#[test]
fn a_named_pipe_gets_every_round_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "mkfifo f; cat f & printf '%s\\n' 1 4 2 5 3 9 | {PLAY} --rounds 2 --save f >&2; wait"
    );
    shell("sh", &folder, &script).success().stdout("3x3k3: a3, a2, b3, b2, c3\n3x3k3: c1\n");
    let unread = shell("sh", &folder, &format!("echo 1 | {PLAY} --save f"));
    unread.code(2).stdout("").stderr(contains("no program is reading"));
}

#[test]
fn a_limit_on_file_size_leaves_no_torn_record() {
    let folder = tempfile::tempdir().unwrap();
    // A block has 512 bytes in some shells and 1,024 in others, so a file is filled to find the limit.
    shell("sh", &folder, "ulimit -f 2; trap '' XFSZ; yes > full");
    let limit = fs::read(folder.path().join("full")).unwrap().len();
    // The record would pass it after its second move.
    let before = format!("#{}\n", "-".repeat(limit - 2 - "3x3k3: a3, a2".len()));
    fs::write(folder.path().join("f"), &before).unwrap();
    shell("sh", &folder, &format!("ulimit -f 2; printf '%s\\n' 1 4 2 | {PLAY} --save f"))
        .code(2)
        .stdout(contains("3x3k3: a3, a2, b3").and(contains("Saved").not()))
        .stderr(contains("can't save to f"));
    assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), before);
}

#[test]
fn ctrl_c_in_a_summary_prints_the_totals_so_far() {
    let mut batch = start(Path::new("."), &["batch", "--summary", "--format=json"]);
    let mut games = batch.stdin.take().unwrap();
    games.write_all(b"CC\noops\n").unwrap();
    wait_for(batch.stderr.as_mut().unwrap(), "-:2:1: ");
    send(&batch, Signal::INT);
    let output = batch.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    assert_eq!(objects(&String::from_utf8(output.stdout).unwrap())[0]["games"], 2);
    assert!(String::from_utf8(output.stderr).unwrap().contains("partial"));
}

#[test]
#[cfg(target_os = "linux")]
fn batch_goes_on_with_the_threads_that_can_start() {
    // A stack of 4 GB for each thread lets none start.
    for limit in ["", "RUST_MIN_STACK=4000000000"] {
        let script = format!("ulimit -v 1048576; echo CC | {limit} supertoe batch --threads 128");
        shell("sh", ".", &script).success().stdout("\n\n0, 0\n");
    }
}
