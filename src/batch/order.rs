//! Brings the threads' entries to the ledger in the order of their jobs.

use std::collections::BTreeMap;
use std::io;
use std::mem::replace;
use std::sync::{Condvar, Mutex, MutexGuard};

use super::ledger::{Entry, Ledger};
use super::{Listener, NO_PANIC, Tally};

/// A gate in front of the ledger. A few finished entries may be left at it, so that a fast thread
/// need not keep step with a slow one.
pub struct Order<L> {
    state: Mutex<State<L>>,
    advanced: Condvar,
    /// The most entries that may be left.
    room: usize,
}

struct State<L> {
    ledger: Ledger<L>,
    /// The ticket whose turn it is.
    turn: u64,
    left: BTreeMap<u64, Entry>,
    /// Empty entries, kept for their memory.
    spare: Vec<Entry>,
}

impl<L: Listener> Order<L> {
    pub fn new(ledger: Ledger<L>, room: usize) -> Self {
        let state = State { ledger, turn: 0, left: BTreeMap::new(), spare: Vec::new() };
        Self { state: Mutex::new(state), advanced: Condvar::new(), room }
    }

    /// Waits for the turn of `ticket`, and posts what its job has made so far.
    pub fn post_part(&self, ticket: u64, entry: &mut Entry) -> io::Result<()> {
        self.wait_until(|state| state.turn == ticket).ledger.post(entry)
    }

    /// Takes the rest of a job's results out of `entry`, to be posted when their turn comes.
    pub fn finish(&self, ticket: u64, entry: &mut Entry) -> io::Result<()> {
        let state =
            &mut *self.wait_until(|state| state.turn == ticket || state.left.len() < self.room);
        state.left.insert(ticket, replace(entry, state.spare.pop().unwrap_or_default()));
        while let Some(mut next) = state.left.remove(&state.turn) {
            state.ledger.post(&mut next)?;
            state.spare.push(next);
            state.turn += 1;
            self.advanced.notify_all();
        }
        Ok(())
    }

    /// Ends the run, once every job is finished.
    pub fn close(&self) -> Tally {
        self.wait_until(|_| true).ledger.close()
    }

    fn wait_until(&self, ready: impl Fn(&State<L>) -> bool) -> MutexGuard<'_, State<L>> {
        let state = self.state.lock().expect(NO_PANIC);
        self.advanced.wait_while(state, |state| !ready(state)).expect(NO_PANIC)
    }
}
