//! The one way to run jobs on threads.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

/// How many results of a [`pipeline`] may wait for their turn, for each thread.
const LEAD: usize = 8;

/// How many threads this machine can run at once.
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

/// As [`run`], but in the background. It waits for the workers only if no thread can start.
pub fn start(threads: usize, worker: impl Fn(usize) + Clone + Send + Sync + 'static) {
    let work = move || run(threads, worker);
    if thread::Builder::new().spawn(work.clone()).is_err() {
        work();
    }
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

/// Applies `task` on so many `threads` to each item that `feed` submits, and gives the results to
/// `take` in the same order, each as soon as its turn comes. Submitting waits while too many are
/// ahead, and after an item that `is_large` until its turn, so memory is bounded. Fails if no thread
/// can start.
pub fn pipeline<T: Send, R: Send, X>(
    threads: usize,
    is_large: impl Fn(&T) -> bool,
    task: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) + Send,
    feed: impl FnOnce(&dyn Fn(T)) -> X,
) -> io::Result<X> {
    let (jobs, queue) = mpsc::channel::<(T, mpsc::Sender<R>)>();
    let (turns, waiting) = mpsc::sync_channel::<mpsc::Receiver<R>>(LEAD * threads);
    let queue = Mutex::new(queue);
    let work = |_| {
        let next = || queue.lock().ok()?.recv().ok();
        while let Some((item, result)) = next() {
            let _ = result.send(task(item));
        }
    };
    thread::scope(|scope| {
        let submit = move |item| {
            let (result, turn) = mpsc::channel();
            // Turns without a result take up the room that is left.
            let padding = if is_large(&item) { LEAD * threads + 1 } else { 0 };
            let _ = (jobs.send((item, result)), turns.send(turn));
            (0..padding).for_each(|_| _ = turns.send(mpsc::channel().1));
        };
        thread::Builder::new().spawn_scoped(scope, || run(threads, work))?;
        thread::Builder::new()
            .spawn_scoped(scope, || waiting.into_iter().flatten().for_each(take))?;
        Ok(feed(&submit))
    })
}
