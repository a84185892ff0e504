//! Judges a stream of games on several threads, with the results in input order.
//!
//! Every thread does the same: take the next job from the [`Feed`], judge it, and hand the results
//! to the [`ReorderBuffer`], where whichever thread has the turn writes them. Only a few may wait
//! there, so memory is bounded and a slow reader of the output simply holds everyone up.

mod collector;
mod feed;
mod reorder;
mod shape;
mod worker;

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use collector::Collector;
pub use collector::{Listener, Tally};
use feed::{Feed, Files};
use reorder::ReorderBuffer;
pub use worker::Options;
use worker::{Shared, Worker};

/// The memory that all threads together may use for reports that wait their turn.
const REPORT_MEMORY: usize = 16 << 20;

/// How many finished jobs may wait for their turn, for each thread.
const LEAD: usize = 2;

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 128;

/// Judges every game in `files`. Fails only if the listener does.
pub fn run(
    files: Files,
    options: Options,
    threads: NonZeroUsize,
    listener: impl Listener,
) -> io::Result<Tally> {
    let threads = threads.get().min(MAX_THREADS);
    let report_limit = (REPORT_MEMORY / (threads * (1 + LEAD))).min(2 << 20);
    let shared = Arc::new(Shared {
        // A report can be several times as long as its record, and a block should fit the cache.
        feed: Mutex::new(Feed::new(files, options.whole_files, (report_limit / 4).min(256 << 10))),
        reorder: ReorderBuffer::new(Collector::new(listener), threads * LEAD),
        options,
        report_limit,
    });

    // The threads are never joined: after a failure, one may be waiting for input indefinitely.
    let (finished, results) = mpsc::channel();
    let spawn = |_: &usize| {
        let (shared, finished) = (Arc::clone(&shared), finished.clone());
        thread::Builder::new().spawn(move || finished.send(Worker::new(&shared).run())).is_ok()
    };
    let spawned = if threads > 1 { (0..threads).take_while(spawn).count() } else { 0 };
    drop(finished);
    if spawned == 0 {
        Worker::new(&shared).run()?;
    }
    results.iter().collect::<io::Result<()>>()?;
    Ok(shared.reorder.close())
}
