//! A running program that is talked to in lines.
//!
//! A thread serves each of its three pipes, so that nothing the program does or fails to do can
//! hold up the caller past a deadline.

use std::collections::VecDeque;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::launcher::{DRAIN, LINGER, Launcher};
use super::log::Log;
use super::outbox::Outbox;
use super::program::Program;
use super::stopwatch::Stopwatch;
use super::strays;
use super::tree::Tree;
use crate::system::lines::{Lines, trimmed};
use crate::system::signals::{Interrupt, POLL};

/// How many lines of stdout may wait.
const BACKLOG: usize = 64;

/// How many of the last lines of stderr are kept.
const STDERR_LINES: usize = 8;

/// How long a program has to end once it has been asked to. It is what Piskvork allows.
const FAREWELL: Duration = Duration::from_millis(700);

/// Why no line came.
#[derive(Clone, Copy, Debug)]
pub enum Silence {
    TimedOut,
    /// The program has ended, or without a status has only closed its stdout.
    Ended(Option<ExitStatus>),
    Interrupted,
}

/// The program and all that it starts end when this is dropped.
pub struct Conversation {
    tree: Tree,
    /// What marks the processes that it starts.
    tag: String,
    /// It is taken to close the program's stdin.
    outbox: Option<Outbox>,
    /// Each line of stdout, with the time when it came.
    lines: Receiver<(Instant, String)>,
    late: Option<(Instant, String)>,
    /// The last lines of stderr.
    tail: Arc<Mutex<VecDeque<String>>>,
    /// Nothing is ever sent: the channel closes when stdout and stderr have.
    pipes: Receiver<()>,
    interrupt: Interrupt,
    log: Log,
}

impl Launcher {
    /// Starts `program`, to be talked to.
    pub fn converse(&self, program: &Program, log: &Log) -> io::Result<Conversation> {
        let mut command = program.command();
        command.stdin(Stdio::piped());
        let (mut tree, tag) = self.spawn(command)?;
        let child = &mut tree.child;
        let streams = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(stdin), Some(stdout), Some(stderr)) = streams else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (open, pipes) = mpsc::channel();

        let outbox = Some(Outbox::new(stdin)?);

        let (heard, lines) = mpsc::sync_channel(BACKLOG);
        let (guard, stdout_log) = (open.clone(), log.clone());
        thread::Builder::new().spawn(move || {
            for line in Lines::new(stdout) {
                let time = Instant::now();
                stdout_log.write('>', &line);
                let _ = heard.send((time, line));
            }
            drop(guard);
        })?;

        let tail = Arc::<Mutex<VecDeque<_>>>::default();
        let (kept, stderr_log) = (Arc::clone(&tail), log.clone());
        thread::Builder::new().spawn(move || {
            for line in Lines::new(stderr).filter(|line| trimmed(line).is_some()) {
                stderr_log.write('!', &line);
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() == STDERR_LINES {
                    kept.pop_front();
                }
                kept.push_back(line);
            }
            drop(open);
        })?;

        let interrupt = self.interrupt().clone();
        let log = log.clone();
        Ok(Conversation { tree, tag, outbox, lines, late: None, tail, pipes, interrupt, log })
    }
}

impl Conversation {
    /// Sends `text`, whose lines have their endings. A program that has long stopped reading does
    /// not get it.
    pub fn send(&self, text: String) {
        text.lines().for_each(|line| self.log.write('<', line));
        if let Some(outbox) = &self.outbox {
            outbox.send(text);
        }
    }

    /// The next line of stdout, if it comes before `stopwatch` passes `limit`. A line that is late
    /// stays for the next call.
    pub fn receive(
        &mut self,
        stopwatch: &mut Stopwatch,
        limit: Duration,
    ) -> Result<String, Silence> {
        let mut status = None;
        loop {
            let left = limit.saturating_sub(stopwatch.elapsed());
            let heard =
                self.late.take().map_or_else(|| self.lines.recv_timeout(left.min(POLL)), Ok);
            stopwatch.read(heard.as_ref().map_or_else(|_| Instant::now(), |&(time, _)| time));
            match heard {
                _ if self.interrupt.is_set() => return Err(Silence::Interrupted),
                Ok((_, line)) if stopwatch.elapsed() <= limit => return Ok(line),
                Ok(late) => {
                    self.late = Some(late);
                    return Err(Silence::TimedOut);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Ended(self.wait(LINGER)));
                }
                // The program has ended and no more lines came, but a child of it holds stdout
                // open.
                Err(RecvTimeoutError::Timeout) if status.is_some() => {
                    return Err(Silence::Ended(status));
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Silence::TimedOut),
                Err(RecvTimeoutError::Timeout) => status = self.wait(Duration::ZERO),
            }
        }
    }

    /// Asks the program to end with `text`, closes its stdin, and gives it a moment to end.
    pub fn take_leave(mut self, text: String) {
        self.send(text);
        self.outbox = None;
        self.wait(FAREWELL);
    }

    /// Ends the program, and returns the last lines of its stderr.
    pub fn abort(self) -> Vec<String> {
        let tail = Arc::clone(&self.tail);
        drop(self);
        tail.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }

    fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.tree.status().ok()?;
            if status.is_some() || start.elapsed() >= limit {
                return status;
            }
            thread::sleep(Duration::from_micros(500));
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.tree.end();
        // The reader of stdout must not wait for room in the backlog.
        self.lines = mpsc::sync_channel(0).1;
        if self.pipes.recv_timeout(LINGER) != Err(RecvTimeoutError::Disconnected) {
            strays::end(&self.tag);
            let _ = self.pipes.recv_timeout(DRAIN);
        }
    }
}
