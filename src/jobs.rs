//! Runs jobs on as many threads as the system allows, which in a browser is only the calling one.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// How many threads this machine can run at once.
#[must_use]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Calls `worker` on up to `threads` threads, this one among them, and waits for them all. Each
/// call gets its number, from 1. The system may allow fewer threads, so workers must share one
/// queue.
pub fn run(threads: usize, worker: impl Fn(usize) + Sync) {
    let worker = &worker;
    thread::scope(|scope| {
        let start =
            |number| thread::Builder::new().spawn_scoped(scope, move || worker(number)).map(drop);
        let _ = (2..=threads).try_for_each(start);
        worker(1);
    });
}

/// Applies `task` to each item on up to `threads` threads, and keeps the order.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, task: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (taken, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    run(threads.min(items.len()), |_| {
        while let index = taken.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(index)
        {
            let _ = sender.send((index, task(item)));
        }
    });
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
