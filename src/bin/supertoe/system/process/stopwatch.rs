//! Times another program, and leaves out the time for which this one was suspended.

use std::time::{Duration, Instant};

use crate::system::signals::POLL;

/// The watch is read at least once in each [`POLL`]. A lap as long as this means that we were stopped,
/// as by Ctrl-Z, and could not see when the program answered.
const STALL: Duration = POLL.saturating_add(Duration::from_millis(30));

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    elapsed: Duration,
    last: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { elapsed: Duration::ZERO, last: Instant::now() }
    }

    /// The time that has been counted up to the last reading.
    pub fn elapsed(self) -> Duration {
        self.elapsed
    }

    /// Counts the time up to `moment`.
    pub(super) fn read(&mut self, moment: Instant) {
        let lap = moment.saturating_duration_since(self.last);
        self.last += lap;
        if lap < STALL {
            self.elapsed += lap;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_costs_the_program_nothing() {
        let mut stopwatch = Stopwatch::start();
        for lap in [POLL, Duration::from_secs(60), POLL] {
            stopwatch.read(stopwatch.last + lap);
        }
        assert_eq!(stopwatch.elapsed(), 2 * POLL);
    }
}
