//! Collects the threads' results in order, and passes them on to the listener.

use std::io;
use std::mem::take;
use std::sync::Arc;

use super::shape::Shape;
use super::{Listener, Tally};
use crate::report::Totals;

/// The most faults that the listener is told of.
const TOLD: usize = 100;

/// The results of some consecutive records of one file.
#[derive(Debug, Default)]
pub struct Entry {
    pub file: Arc<str>,
    pub reports: Vec<u8>,
    pub totals: Totals,
    pub shape: Shape,
    pub read_error: Option<io::Error>,
    faults: Vec<String>,
    faults_untold: u64,
    /// Whether the ledger is known to want no more messages.
    muted: bool,
}

impl Entry {
    /// Adds a fault. Its message is made only if there is a chance that it will be told.
    pub fn fault(&mut self, message: impl FnOnce() -> String) {
        if self.muted || self.faults.len() == TOLD {
            self.faults_untold += 1;
        } else {
            self.faults.push(message());
        }
    }
}

pub struct Ledger<L> {
    listener: L,
    tally: Tally,
    faults_told: usize,
    /// The file of the last entry, and its shape so far.
    file: Arc<str>,
    shape: Shape,
}

impl<L: Listener> Ledger<L> {
    pub fn new(listener: L) -> Self {
        Self {
            listener,
            tally: Tally::default(),
            faults_told: 0,
            file: "".into(),
            shape: Shape::default(),
        }
    }

    /// Takes the results out of `entry`, which can then be filled again.
    pub fn post(&mut self, entry: &mut Entry) -> io::Result<()> {
        if !Arc::ptr_eq(&entry.file, &self.file) {
            self.close_file();
            self.file = Arc::clone(&entry.file);
        }
        self.listener.reports(&entry.reports)?;
        entry.reports.clear();
        self.tally.totals += take(&mut entry.totals);
        self.shape.extend(take(&mut entry.shape));

        let told = entry.faults.len().min(TOLD - self.faults_told);
        self.faults_told += told;
        self.tally.faults_untold +=
            take(&mut entry.faults_untold) + (entry.faults.len() - told) as u64;
        entry.faults.drain(..).take(told).for_each(|message| self.listener.fault(&message));
        entry.muted = self.faults_told == TOLD;

        if let Some(error) = entry.read_error.take() {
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
