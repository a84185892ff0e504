//! Tests other programs for this format, and finds the smallest game that shows each of their bugs.
//!
//! An [`Exam`] is a list of checks, each with its questions. A [`Sitting`] puts them to one program.
//! So that one fault fails one check, the checks are taken in an order in which each can allow for
//! the [`Topics`](topics::Topics) that the program has already got wrong.

mod answer;
mod checks;
mod crash;
mod draft;
mod exam;
mod game;
mod mistakes;
mod parallel;
pub mod report;
mod result;
mod schedule;
mod shrink;
mod sitting;
mod topics;

use std::ffi::OsString;
use std::time::Duration;

use crate::process::{Launcher, Program};
use crate::terminal::progress::Progress;
pub use exam::Exam;
pub use game::Game;
pub use result::Grade;
use sitting::Sitting;

/// How programs are run.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub launcher: &'a Launcher,
    pub timeout: Duration,
    /// The most programs that run at once.
    pub jobs: usize,
    pub progress: &'a Progress,
}

/// Grades each of `commands`. One whose exam was interrupted has no grade.
pub fn run(exam: &Exam, commands: &[OsString], conditions: &Conditions<'_>) -> Vec<Grade> {
    let at_once = conditions.jobs.min(commands.len());
    let each = Conditions { jobs: conditions.jobs / at_once, ..*conditions };
    let grade = |command: &OsString| {
        let name = command.to_string_lossy().into_owned();
        match Program::parse(command).and_then(|program| Sitting::start(program, &each)) {
            Ok(sitting) => exam.take(sitting, name),
            Err(error) => Some(exam.not_taken(name, &error)),
        }
    };
    parallel::map(commands, at_once, grade).into_iter().flatten().collect()
}
