//! Collects the threads' results in order, and passes them on to the listener.

use std::io;
use std::mem::take;
use std::sync::Arc;

use supertoe::report::Totals;

use super::shape::Shape;
use crate::games::feed::MAX_MESSAGES;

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
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub totals: Totals,
    /// The games whose board was decided otherwise than their file states.
    pub contradicted: u64,
    /// The faults that the listener was not told of, since there were too many.
    pub faults_untold: u64,
    pub unreadable_files: u64,
}

/// The results of some consecutive records of one file.
#[derive(Debug, Default)]
pub struct Results {
    pub file: Arc<str>,
    pub reports: Vec<u8>,
    pub totals: Totals,
    pub contradicted: u64,
    pub shape: Shape,
    pub read_error: Option<io::Error>,
    faults: Vec<String>,
    faults_untold: u64,
    /// Whether the limit on messages has been reached, so that no more need to be written.
    muted: bool,
}

impl Results {
    /// Adds a fault. Its message is written only if it may still be printed.
    pub fn fault(&mut self, message: impl FnOnce() -> String) {
        if self.muted || self.faults.len() == MAX_MESSAGES {
            self.faults_untold += 1;
        } else {
            self.faults.push(message());
        }
    }
}

pub struct Collector<L> {
    listener: L,
    tally: Tally,
    faults_told: usize,
    /// The file of the last results, and its shape so far.
    file: Arc<str>,
    shape: Shape,
}

impl<L: Listener> Collector<L> {
    pub fn new(listener: L) -> Self {
        let (tally, file, shape) = Default::default();
        Self { listener, tally, faults_told: 0, file, shape }
    }

    /// Passes `results` on and empties them, so that they can be filled again.
    pub fn post(&mut self, results: &mut Results) -> io::Result<()> {
        if !Arc::ptr_eq(&results.file, &self.file) {
            self.close_file();
            self.file = Arc::clone(&results.file);
        }
        self.listener.reports(&results.reports)?;
        results.reports.clear();
        self.tally.totals += take(&mut results.totals);
        self.tally.contradicted += take(&mut results.contradicted);
        self.shape.extend(take(&mut results.shape));

        let told = results.faults.len().min(MAX_MESSAGES - self.faults_told);
        self.faults_told += told;
        self.tally.faults_untold +=
            take(&mut results.faults_untold) + (results.faults.len() - told) as u64;
        results.faults.drain(..).take(told).for_each(|message| self.listener.fault(&message));
        results.muted = self.faults_told == MAX_MESSAGES;

        if let Some(error) = results.read_error.take() {
            self.tally.unreadable_files += 1;
            self.listener.unreadable(&self.file, &error);
        }
        Ok(())
    }

    /// Ends the run.
    pub fn close(&mut self) -> Tally {
        self.close_file();
        self.tally
    }

    fn close_file(&mut self) {
        if take(&mut self.shape).looks_like_one_game() {
            self.listener.looks_like_one_game(&self.file);
        }
    }
}
