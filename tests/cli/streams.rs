//! Closed pipes, full disks and arguments that aren't text.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;

use crate::support::{BINARY, REFERENCE, shell, supertoe};

/// One call of every command that writes to stdout.
const WRITERS: &[&[&str]] = &[
    &[REFERENCE],
    &["--help"],
    &["man"],
    &["show", "CC"],
    &["show", "CC", "--svg"],
    &["replay", "CC"],
    &["play", "--depth=1", "--opponent=random"],
    &["best", "3x3:"],
    &["analyze", "CC"],
    &["batch", "--threads=1", "--format=json"],
    &["batch", "--threads=3"],
    &["batch", "--summary"],
    &["generate", "--seed=1", "--games=999999999"],
    &["completions", "zsh"],
    &["grade", "--list"],
];

fn write_to(stdout: impl Into<Stdio>, arguments: &[&str]) -> Assert {
    let (stdin, mut games) = io::pipe().unwrap();
    games.write_all(b"CC\n").unwrap();
    drop(games);
    Command::new(BINARY).args(arguments).stdin(stdin).stdout(stdout).output().unwrap().assert()
}

/// A pipe that nothing reads. One made here could be held open by another test's child.
pub fn closed_pipe() -> std::process::ChildStdin {
    let mut reader = Command::new("true").stdin(Stdio::piped()).spawn().unwrap();
    let mut pipe = reader.stdin.take().unwrap();
    reader.wait().unwrap();
    while pipe.write_all(b"\n").is_ok() {}
    pipe
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in WRITERS {
        write_to(closed_pipe(), arguments).success().stderr("");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    for arguments in WRITERS {
        let full = std::fs::File::create("/dev/full").unwrap();
        write_to(full, arguments).code(2).stderr(contains("can't write to stdout"));
    }
}

#[test]
fn a_stream_that_is_open_the_wrong_way_is_an_error() {
    for arguments in WRITERS {
        let read_only = std::fs::File::open("/dev/null").unwrap();
        write_to(read_only, arguments).code(2).stderr(contains("can't write to stdout"));
    }
    for command in ["-", "batch", "play"] {
        let assert = shell("sh", ".", &format!("supertoe {command} 0>/dev/null"));
        assert.code(2).stderr(contains("can't read stdin"));
    }
}

#[test]
fn a_closed_pipe_ends_a_batch_whose_input_stays_open() {
    let mut command = Command::new(BINARY);
    command.args(["batch", "--threads=3"]).stdin(Stdio::piped()).stdout(closed_pipe());
    let mut child = command.spawn().unwrap();
    let mut games = child.stdin.take().unwrap();
    games.write_all(b"CC\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_stderr_loses_only_the_notes() {
    let output = Command::new(BINARY).arg("CC, CC").stderr(closed_pipe()).output().unwrap();
    output.assert().success().stdout("\n\n0, 0\n");
}

#[test]
fn arguments_that_are_not_utf8_get_an_error() {
    let bytes = OsStr::from_bytes(b"NW, \xFF");
    supertoe(&[]).arg(bytes).assert().code(1).stderr(contains("column 5: the byte 0xFF"));
    supertoe(&["CC", "--variant"]).arg(bytes).assert().code(2);
    supertoe(&["--file"]).arg(bytes).assert().code(2).stderr(contains("can't read"));
}
