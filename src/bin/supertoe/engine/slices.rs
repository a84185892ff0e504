//! One move's search, in slices so that there is something to tell while it goes on.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use supertoe::Position;
use supertoe::opponent::{Limits, Opponent, Reply, ReplyError};

/// The length of the first slice. Each is twice as long as the one before.
const FIRST_SLICE: Duration = Duration::from_millis(50);

/// Searches within `limits`, and calls `report` after each slice. Little is lost between slices,
/// since the opponent keeps its search.
pub fn think(
    opponent: &mut dyn Opponent,
    position: &Position,
    limits: &Limits,
    mut report: impl FnMut(&Reply),
) -> Result<Reply, ReplyError> {
    let (start, mut slice, mut nodes) = (Instant::now(), FIRST_SLICE, 0);
    let mut earlier: Option<Reply> = None;
    loop {
        let mut limits = limits.clone();
        let left = limits.time.map(|time| time.saturating_sub(start.elapsed()));
        // A limit on nodes is not sliced, so that its answer is repeatable.
        let is_last = limits.nodes.is_some() || left.is_none_or(|left| left / 4 < slice);
        limits.time = if is_last { left } else { Some(slice) };

        let mut reply = opponent.reply(position, &limits)?;
        let is_stopped = limits.stop.is_some_and(|flag| flag.load(Ordering::Relaxed));
        let has_no_more = reply.choice.value.is_some() || reply.choice.chances.is_none();
        nodes += reply.nodes;
        // A slice that was cut short may not have got as far as the one before.
        if let Some(earlier) = earlier.filter(|_| is_stopped && reply.choice.value.is_none()) {
            reply = earlier;
        }
        reply.nodes = nodes;
        report(&reply);
        if is_last || is_stopped || has_no_more {
            return Ok(reply);
        }
        (earlier, slice) = (Some(reply), 2 * slice);
    }
}
