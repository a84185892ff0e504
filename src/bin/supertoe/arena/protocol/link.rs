//! The manager's link to an engine. It times each answer, and keeps the last exchange for a
//! forfeit.

use std::time::{Duration, Instant};

use super::forfeit::{Cause, Forfeit, NoMove};
use super::moves::BadMove;
use crate::system::process::{Conversation, Silence};

/// The time that a process has for each step of a handshake.
const HANDSHAKE: Duration = Duration::from_secs(3);

/// What a process's first move gets beyond the usual time.
const FIRST_MOVE: Duration = Duration::from_secs(1);

/// How many lines of an answer are kept to explain a forfeit.
const KEPT_LINES: usize = 4;

/// The time for each move, and by how much it may be overrun.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    pub time: Duration,
    pub margin: Duration,
}

pub struct Link {
    pub(super) conversation: Conversation,
    control: TimeControl,
    has_moved: bool,
    sent: String,
    received: Vec<String>,
    /// When the last request was sent, and how long its answer may take.
    start: Instant,
    limit: Duration,
}

impl Link {
    pub(super) fn new(conversation: Conversation, control: TimeControl) -> Self {
        let (sent, received, start, limit) = (String::new(), Vec::new(), Instant::now(), HANDSHAKE);
        Self { conversation, control, has_moved: false, sent, received, start, limit }
    }

    /// Whether the process has been asked for a move.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// The time for a move in whole milliseconds, of which there is at least one.
    pub fn milliseconds(&self) -> u128 {
        self.control.time.as_millis().max(1)
    }

    /// Sends a step of a handshake.
    pub fn greet(&mut self, text: String) {
        self.request(text, HANDSHAKE);
    }

    /// Sends a request for a move, and starts its clock.
    pub fn request_move(&mut self, text: String) {
        let extra = if self.has_moved { Duration::ZERO } else { FIRST_MOVE };
        let TimeControl { time, margin } = self.control;
        self.has_moved = true;
        self.request(text, time.saturating_add(margin).saturating_add(extra));
    }

    fn request(&mut self, text: String, limit: Duration) {
        self.sent.clone_from(&text);
        self.received.clear();
        (self.start, self.limit) = (Instant::now(), limit);
        self.conversation.send(text);
    }

    /// The next line of the answer to the last request.
    pub fn receive(&mut self) -> Result<String, NoMove> {
        match self.conversation.receive(self.start, self.limit) {
            Ok(line) => {
                if self.received.len() == KEPT_LINES {
                    self.received.remove(0);
                }
                self.received.push(line.clone());
                Ok(line)
            }
            Err(Silence::Interrupted) => Err(NoMove::Interrupted),
            Err(Silence::TimedOut) => {
                let limit = humantime::format_duration(self.limit);
                Err(self.forfeit(Cause::Timeout, format!("no answer came within {limit}")))
            }
            Err(Silence::Ended(status)) => {
                let reason = status.map(|status| format!("it ended ({status})"));
                Err(self.forfeit(Cause::Crash, reason.unwrap_or("it closed its stdout".into())))
            }
        }
    }

    pub fn forfeit(&self, cause: Cause, reason: String) -> NoMove {
        let (sent, received) = (self.sent.clone(), self.received.clone());
        NoMove::Forfeit(Box::new(Forfeit { cause, reason, sent, received, stderr: Vec::new() }))
    }

    /// The forfeit for an answer that is no move to play.
    pub fn reject(&self, bad: &BadMove) -> NoMove {
        let cause = match bad {
            BadMove::Unreadable(_) => Cause::Unreadable,
            BadMove::Illegal(..) => Cause::Illegal,
        };
        self.forfeit(cause, bad.to_string())
    }
}
