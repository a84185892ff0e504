//! Collects the threads' results in order, and passes them on to the listener.

use std::io;
use std::mem::take;
use std::sync::Arc;

use supertoe::report::Totals;

use super::shape::Shape;
use crate::system::terminal::{Messages, Messenger};

/// Receives a run's results, in input order.
pub trait Listener: Send + 'static {
    /// Takes some reports. An error ends the run.
    fn reports(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Receives a message about a malformed or suspect record, a wrong stated result or a rejected
    /// move.
    fn fault(&mut self, message: &str);

    fn unreadable(&mut self, file: &str, error: &io::Error);

    /// Is called if the lines of a file seem to be parts of a single game.
    fn looks_like_one_game(&mut self, file: &str);
}

/// What a whole run came to.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub totals: Totals,
    /// Whether a game has a fault that `--strict` fails for.
    pub fails_strict: bool,
    /// What to say of the messages that the listener did not get, since there were too many.
    pub last_note: Option<String>,
    pub unreadable_files: u64,
}

/// The results of some consecutive records of one file.
#[derive(Debug, Default)]
pub struct Results {
    pub file: Arc<str>,
    pub reports: Vec<u8>,
    pub totals: Totals,
    pub fails_strict: bool,
    pub shape: Shape,
    pub read_error: Option<io::Error>,
    pub messages: Messages,
}

pub struct Collector<L> {
    listener: L,
    tally: Tally,
    messenger: Messenger,
    /// The file of the last results, and its shape so far.
    file: Arc<str>,
    shape: Shape,
}

impl<L: Listener> Collector<L> {
    pub fn new(listener: L) -> Self {
        let (tally, messenger, file, shape) = Default::default();
        Self { listener, tally, messenger, file, shape }
    }

    /// Passes `results` on and empties them, so that they can be filled again.
    pub fn post(&mut self, results: &mut Results) -> io::Result<()> {
        if !Arc::ptr_eq(&results.file, &self.file) {
            self.close_file(true);
            self.file = Arc::clone(&results.file);
        }
        self.listener.reports(&results.reports)?;
        results.reports.clear();
        self.tally.totals += take(&mut results.totals);
        self.tally.fails_strict |= take(&mut results.fails_strict);
        self.shape.extend(take(&mut results.shape));
        self.messenger.post(&mut results.messages, |message| self.listener.fault(message));

        if let Some(error) = results.read_error.take() {
            self.messenger.close_file(false, |message| self.listener.fault(message));
            self.tally.unreadable_files += 1;
            self.listener.unreadable(&self.file, &error);
        }
        Ok(())
    }

    /// Ends the run, which may not have read its input `to_the_end`.
    pub fn close(&mut self, to_the_end: bool) -> Tally {
        self.close_file(to_the_end);
        Tally { last_note: self.messenger.last_note(), ..self.tally }
    }

    fn close_file(&mut self, to_the_end: bool) {
        self.messenger.close_file(to_the_end, |message| self.listener.fault(message));
        if take(&mut self.shape).looks_like_one_game() {
            self.listener.looks_like_one_game(&self.file);
        }
    }
}
