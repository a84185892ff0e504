//! Judges a stream of games on several threads, with the results in input order.
//!
//! Every thread does the same: take the next job from the [`Feed`], judge it, and hand the results
//! to the [`Order`], where whichever thread has the turn writes them. Only a few may wait there, so
//! memory is bounded and a slow reader of the output simply holds everyone up.

mod feed;
mod ledger;
mod order;
mod shape;
mod worker;

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use supertoe::Variant;

use crate::input::Stream;
use crate::report::{Format, Totals};
use feed::Feed;
use ledger::Ledger;
use order::Order;
use worker::Worker;

/// The memory that all threads together may use for reports that wait their turn.
const REPORT_MEMORY: usize = 16 << 20;

/// How many finished jobs may wait for their turn, for each thread.
const LEAD: usize = 2;

const NO_PANIC: &str = "no thread panics while it holds a lock";

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 128;

/// The files to judge, by name, each opened when its turn comes.
pub type Files = Box<dyn Iterator<Item = (String, io::Result<Stream>)> + Send>;

#[derive(Clone, Copy)]
pub struct Options {
    pub variant: Variant,
    /// How to write each game's report, or `None` if only the totals are wanted.
    pub format: Option<&'static dyn Format>,
    pub strict: bool,
    pub whole_files: bool,
    pub threads: NonZeroUsize,
}

/// Is told of a run's results, in input order.
pub trait Listener: Send + 'static {
    /// Takes some reports. An error ends the run.
    fn reports(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Hears of a malformed record, a suspect comment or, under `strict`, a rejected move.
    fn fault(&mut self, message: &str);

    fn unreadable(&mut self, file: &str, error: &io::Error);

    /// Hears that the lines of a file seem to be parts of a single game.
    fn looks_like_one_game(&mut self, file: &str);
}

/// What a whole run came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub totals: Totals,
    /// The faults that the listener was not told of, since there were too many.
    pub faults_untold: u64,
    pub unreadable_files: u64,
}

/// What the threads have in common.
struct Shared<L> {
    feed: Mutex<Feed>,
    order: Order<L>,
    options: Options,
    /// The size at which a thread stops to write its reports, even in the middle of a job.
    report_limit: usize,
}

/// Judges every game in `files`. Fails only if the listener does.
pub fn run(files: Files, options: Options, listener: impl Listener) -> io::Result<Tally> {
    let threads = options.threads.get().min(MAX_THREADS);
    let report_limit = (REPORT_MEMORY / (threads * (1 + LEAD))).min(2 << 20);
    let shared = Arc::new(Shared {
        // A report can be several times as long as its record, and a block should fit the cache.
        feed: Mutex::new(Feed::new(files, options.whole_files, (report_limit / 4).min(256 << 10))),
        order: Order::new(Ledger::new(listener), threads * LEAD),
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
    Ok(shared.order.close())
}
