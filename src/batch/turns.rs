//! A lock that is granted in the order of numbered tickets.

use std::sync::{Condvar, Mutex};

pub const NO_PANIC: &str = "no thread panics while it holds a lock";

pub struct Turns<T> {
    /// The ticket whose turn it is, and the value.
    state: Mutex<(u64, T)>,
    passed: Condvar,
}

impl<T> Turns<T> {
    /// Ticket 0 has the first turn.
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new((0, value)), passed: Condvar::new() }
    }

    /// Waits for the turn of `ticket` and uses the value. The turn stays with the ticket.
    pub fn with<R>(&self, ticket: u64, action: impl FnOnce(&mut T) -> R) -> R {
        let state = self.state.lock().expect(NO_PANIC);
        let mut state = self.passed.wait_while(state, |state| state.0 != ticket).expect(NO_PANIC);
        action(&mut state.1)
    }

    /// Passes the turn to the next ticket.
    pub fn pass(&self) {
        self.state.lock().expect(NO_PANIC).0 += 1;
        self.passed.notify_all();
    }

    /// Uses the value once all tickets have had their turn.
    pub fn last<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        action(&mut self.state.lock().expect(NO_PANIC).1)
    }
}
