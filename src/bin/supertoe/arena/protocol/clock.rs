//! How long to think, given what the manager allows.

use std::time::Duration;

/// A clock is shared out as if this many moves were left.
const MOVES_TO_GO: u32 = 20;

/// The time that is never spent on thinking, so that a long game can end with instant moves.
const CLOCK_RESERVE: Duration = Duration::from_millis(50);

/// The least and the most of a move's time that is left for the answer to reach the manager.
const OVERHEAD: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(50)];

/// The time that a manager allows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The limit for each move.
    pub for_move: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What each move adds to that.
    pub increment: Duration,
}

impl Clock {
    /// The time to spend on the next move, if there is a limit.
    pub fn thinking_time(self) -> Option<Duration> {
        let share = self.left.map(|left| {
            let left = left.saturating_sub(CLOCK_RESERVE);
            (left / MOVES_TO_GO).saturating_add(self.increment).min(left / 2)
        });
        let time = self.for_move.into_iter().chain(share).min()?;
        Some(time.saturating_sub((time / 10).clamp(OVERHEAD[0], OVERHEAD[1])))
    }
}

/// Reads a number of milliseconds. A clock that has run out may be negative.
pub fn milliseconds(word: &str) -> Option<Duration> {
    let number: i128 = word.parse().ok()?;
    Some(Duration::from_millis(number.max(0).try_into().unwrap_or(u64::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_leaves_time_for_its_answer() {
        let time = |limit| Clock { for_move: milliseconds(limit), ..Clock::default() };
        let times = ["0", "100", "5000"].map(|limit| time(limit).thinking_time().unwrap());
        assert_eq!(times.map(|time| time.as_millis()), [0, 90, 4950]);
    }

    #[test]
    fn a_clock_lasts_through_the_longest_game() {
        let mut left = Duration::from_secs(1);
        for _ in 0..26 * 26 / 2 {
            left -= Clock { left: Some(left), ..Clock::default() }.thinking_time().unwrap();
        }
        assert!(left >= CLOCK_RESERVE && left < 3 * CLOCK_RESERVE, "{left:?}");
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_earned() {
        let (left, increment) = (milliseconds("150"), Duration::from_secs(5));
        let time = Clock { for_move: None, left, increment }.thinking_time().unwrap();
        assert_eq!(time.as_millis(), 45);
    }
}
