//! Runs jobs on threads: the library's ways, and those for a job that is watched meanwhile.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

pub use supertoe::jobs::{cores, map, run};

use super::signals::{Interrupt, POLL};

/// A thread for each core, or the `most` that were asked for if those are fewer.
pub fn threads(most: Option<NonZeroUsize>) -> usize {
    most.map_or(usize::MAX, NonZeroUsize::get).min(cores())
}

/// Runs `job` on another thread, and waits until it ends or `stop` is set. A job that waits for input is
/// then left behind. Where no thread can start, it runs on this one.
pub fn until(stop: &Interrupt, job: impl FnOnce() + Send + 'static) {
    let (sender, receiver) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
    let (running, ended) = mpsc::channel::<()>();
    let run = move || drop((receiver.recv().map(|job| job()), running));
    if thread::Builder::new().spawn(run).is_err() {
        return job();
    }
    let _ = sender.send(Box::new(job));
    while !stop.is_set() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {}
}

/// Runs `job` on another thread, and `meanwhile` on this one, where it can look for the job's
/// result. Then it waits for the job. Fails if no thread can start.
pub fn beside<T: Send, R>(
    job: impl FnOnce() -> T + Send,
    meanwhile: impl FnOnce(&mpsc::Receiver<T>) -> R,
) -> io::Result<R> {
    let (sender, result) = mpsc::channel();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(job())))?;
        Ok(meanwhile(&result))
    })
}
