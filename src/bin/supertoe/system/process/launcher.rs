//! Starts programs, and runs one to its end.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::program::Program;
use super::strays;
use super::tree::Tree;
use crate::system::signals::Interrupt;

/// The longest pause between two looks at a running program.
const MAX_PAUSE: Duration = Duration::from_millis(5);

/// How long output may still come from a program's children after it has ended.
pub(super) const LINGER: Duration = Duration::from_millis(30);

/// How long to wait for the pipes to be emptied once everything that could write to them is ended.
pub(super) const DRAIN: Duration = Duration::from_millis(500);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

/// What came of a run. Long output has its middle left out.
#[derive(Clone, Debug)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
    /// How long after the start its last output came, if it had any.
    pub last_heard: Option<Duration>,
}

/// Runs programs. When it is dropped, it ends whatever they have left running.
pub struct Launcher {
    interrupt: Interrupt,
    /// What the tag of each run starts with.
    tag_prefix: String,
    runs: AtomicU64,
}

impl Launcher {
    pub fn new(interrupt: Interrupt) -> Self {
        #[cfg(windows)]
        super::tree::end_children_on_exit();
        Self { interrupt, tag_prefix: strays::unique_prefix(), runs: AtomicU64::new(0) }
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Runs `program` with one more `argument` if there is one, and with nothing on stdin.
    pub fn run(
        &self,
        program: &Program,
        argument: Option<&str>,
        limit: Duration,
    ) -> io::Result<Output> {
        let mut command = program.command();
        command.args(argument).stdin(Stdio::null());
        let start = Instant::now();
        let (mut tree, tag) = match &program.sandbox {
            Some(sandbox) => sandbox.start(command, |command| self.spawn(command))?,
            None => self.spawn(command)?,
        };

        // Nothing is ever sent: the channel closes when both pipes have.
        let (open, pipes) = mpsc::channel::<()>();
        let stdout = Capture::start(tree.child.stdout().take(), open.clone())?;
        let stderr = Capture::start(tree.child.stderr().take(), open)?;
        let are_closed = |wait| pipes.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected);

        let mut pause = Duration::from_micros(50);
        let ending = loop {
            let status = tree.status()?;
            // On Windows the program gets Ctrl-C too, and to die of that is no fault of its own.
            if self.interrupt.is_set() {
                break Ending::Interrupted;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if start.elapsed() >= limit {
                break Ending::TimedOut;
            } else if are_closed(MAX_PAUSE) {
                // A program usually closes its pipes by ending.
                sleep(pause);
                pause = (2 * pause).min(MAX_PAUSE);
            }
        };
        let is_clean = matches!(ending, Ending::Exited(_)) && are_closed(LINGER);
        drop(tree);
        if !is_clean {
            strays::end(&tag);
            are_closed(DRAIN);
        }
        let last_heard = stdout.last_heard().max(stderr.last_heard()).map(|last| last - start);
        Ok(Output { last_heard, stdout: stdout.take(), stderr: stderr.take(), ending })
    }

    /// Starts `command` with pipes for its output. Also returns the tag that marks all that it
    /// starts.
    pub(super) fn spawn(&self, mut command: Command) -> io::Result<(Tree, String)> {
        let tag = format!("{}{}.", self.tag_prefix, self.runs.fetch_add(1, Ordering::Relaxed));
        command.env(strays::VARIABLE, &tag).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok((Tree::spawn(command)?, tag))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        if *self.runs.get_mut() > 0 {
            strays::end(&self.tag_prefix);
        }
    }
}
