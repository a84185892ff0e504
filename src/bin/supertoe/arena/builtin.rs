//! One of the library's opponents as a player, under a time control.

use std::time::{Duration, Instant};

use supertoe::opponent::{Builtin, Limits, Opponent, ReplyError};
use supertoe::{Position, Square};

use super::protocol::{Clocks, TimeControl, TimeManager};
use crate::system::signals::Interrupt;

/// A search that overruns its time by this much was suspended, as by Ctrl-Z.
const STALL: Duration = Duration::from_millis(100);

pub struct Local {
    builtin: Builtin,
    opponent: Box<dyn Opponent + Send>,
    limits: Limits,
    /// The time for each move.
    time: Option<Duration>,
    time_manager: TimeManager,
}

impl Local {
    pub fn new(builtin: Builtin, control: TimeControl, interrupt: &Interrupt) -> Self {
        let mut limits = Limits::new().stop_when(interrupt.flag());
        limits.nodes = control.nodes;
        let (opponent, time_manager) = (builtin.create(0), TimeManager::default());
        Self { builtin, opponent, limits, time: control.time, time_manager }
    }

    pub fn seed(&mut self, seed: u64) {
        self.opponent = self.builtin.create(seed);
    }

    /// It never forfeits, and is charged no more than the time that it meant to take.
    pub fn choose(
        &mut self,
        position: &Position,
        clocks: &mut Clocks,
    ) -> Result<Square, ReplyError> {
        let clock = clocks.of(position.turn());
        let share =
            clock.map(|clock| self.time_manager.share(clock.left(), clock.increment, position));
        self.limits.time = self.time.into_iter().chain(share).min();

        let start = Instant::now();
        let mut reply = self.opponent.reply(position, &self.limits, None)?;
        if let Some(time) = self.limits.time {
            let elapsed = start.elapsed();
            // The suspension has cut the search short, so it gets its time again.
            if reply.best.chances.is_some() && elapsed > time.saturating_add(STALL) {
                reply = self.opponent.reply(position, &self.limits, None)?;
            }
            clocks.press(position.turn(), elapsed.min(time));
        }
        Ok(reply.best.square)
    }
}
