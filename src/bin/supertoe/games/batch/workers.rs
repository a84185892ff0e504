//! Judges a stream of games on several threads, with the results in input order.
//!
//! Every thread does the same: take the next job from the [`Feed`], judge it, and hand the results
//! to the [`ReorderBuffer`], where whichever thread has the turn writes them. Only a few results
//! may wait there, so a slow reader of the output simply holds everyone up.
//!
//! Judging can take 13 times a record's size in memory. To keep the threads from multiplying that,
//! large jobs are done one at a time, by a judge that they share.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};

use supertoe::records::Block;

use super::collector::{Collector, Listener, Tally};
use super::judge::{Judge, Options};
use super::reorder::{NO_PANIC, ReorderBuffer};
use crate::system::feed::Feed;
use crate::system::input::Files;
use crate::system::jobs;
use crate::system::signals::{Interrupt, POLL};

/// The input that all threads together may hold, besides a large job.
const INPUT_MEMORY: usize = 1 << 20;

/// The memory that all threads together may use for reports that wait their turn.
const REPORT_MEMORY: usize = 8 << 20;

/// How many finished jobs may wait for their turn, for each thread.
const LEAD: usize = 2;

/// Only one thread can read at a time, which is about a tenth of the work, so more can't help.
const MAX_THREADS: usize = 16;

/// What the threads have in common.
struct Shared<L> {
    /// The input, and the judge of large jobs.
    feed: Mutex<(Feed, Judge<L>)>,
    /// The size above which a job is large.
    large: usize,
    interrupt: Interrupt,
}

impl<L: Listener> Shared<L> {
    /// Does jobs until there are none left.
    fn work(&self, mut judge: Judge<L>) -> io::Result<()> {
        let mut copy = Block::default();
        loop {
            let taken = {
                let (feed, shared_judge) = &mut *self.feed.lock().expect(NO_PANIC);
                feed.next(|ticket, block| match block {
                    // Ctrl-C also ends the program that writes the input, perhaps in mid-record.
                    _ if self.interrupt.is_set() => Ok(None),
                    Ok(block) if block.size() <= self.large => {
                        copy.clone_from(block);
                        Ok(Some(ticket))
                    }
                    block => shared_judge.job(&ticket, block).map(|()| None),
                })
            };
            match taken.transpose()? {
                Some(Some(ticket)) => judge.job(&ticket, Ok(&copy))?,
                Some(None) if !self.interrupt.is_set() => {}
                _ => return Ok(()),
            }
        }
    }
}

/// Judges every game in `files`, or those before an `interrupt`. Fails only if the listener does.
pub fn run(
    files: Files,
    options: &Options,
    threads: Option<NonZeroUsize>,
    interrupt: &Interrupt,
    listener: impl Listener,
) -> io::Result<Tally> {
    let threads =
        threads.map_or(MAX_THREADS, NonZeroUsize::get).min(MAX_THREADS).min(jobs::cores());
    let reorder = Arc::new(ReorderBuffer::new(Collector::new(listener), threads * LEAD));
    let report_limit = REPORT_MEMORY / ((threads + 1) * (1 + LEAD));
    let (options, output) = (options.clone(), Arc::clone(&reorder));
    let judge = move || Judge::new(options.clone(), Arc::clone(&output), report_limit);
    // A block should fit the cache. A lone thread has no use for a copy of it.
    let share = INPUT_MEMORY / threads;
    let shared = Arc::new(Shared {
        feed: Mutex::new((Feed::new(files, (share / 4).min(128 << 10)), judge())),
        large: if threads == 1 { 0 } else { share },
        interrupt: interrupt.clone(),
    });

    // A worker may wait for input for ever. So the workers run in the background, and this thread
    // does not wait for them after a failure or an interrupt.
    let (finished, results) = mpsc::channel();
    jobs::start(threads, move |_| _ = finished.send(shared.work(judge())));
    while !interrupt.is_set() {
        match results.recv_timeout(POLL) {
            Ok(result) => result?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(reorder.close(!interrupt.is_set()))
}
