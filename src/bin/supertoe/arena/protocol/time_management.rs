//! How long to think, given what the manager allows.

use std::time::Duration;

use supertoe::Position;

/// The least moves that a clock is shared out among, and the most on a nested and on a flat board.
/// They are few, since a game is mostly proven won or lost long before its end, and the rest of its
/// moves take no time.
const FEWEST_MOVES: u32 = 4;
const MOST_MOVES: [u32; 2] = [10, 6];

/// The part of a clock that is kept for a moment when the machine is busy.
const RESERVE: Duration = Duration::from_millis(100);

/// What is kept besides for each move that may be left, as even an instant move takes time.
const INSTANT_MOVE: Duration = Duration::from_millis(3);

/// The least and the most of a move's time that is left for the answer to reach the manager.
const OVERHEAD: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(50)];

/// The time that a manager allows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    /// The limit for each move.
    pub for_move: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What each move adds to that.
    pub increment: Duration,
}

#[derive(Debug, Default)]
pub struct TimeManager {
    /// The most that the clock has shown. No more than a quarter of that is kept back.
    fullest: Duration,
}

impl TimeManager {
    /// The time to think about `position`, if there is a limit.
    pub fn allot(&mut self, allowance: Allowance, position: &Position) -> Option<Duration> {
        let share = allowance.left.map(|left| self.share(left, allowance.increment, position));
        let time = allowance.for_move.into_iter().chain(share).min()?;
        Some(time.saturating_sub((time / 10).clamp(OVERHEAD[0], OVERHEAD[1])))
    }

    /// The part of a clock that is for the move in `position`.
    pub fn share(&mut self, left: Duration, increment: Duration, position: &Position) -> Duration {
        self.fullest = self.fullest.max(left);
        let grid = position.record().grid();
        let squares = grid.width().saturating_mul(grid.height());
        let moves = (squares - position.marks().count() as u32).div_ceil(2);
        let reserve = RESERVE + INSTANT_MOVE.saturating_sub(increment) * moves;
        let spare = left.saturating_sub(reserve.min(self.fullest / 4));
        let is_flat = position.variant().size().is_some();
        let moves_to_go = (moves / 3).clamp(FEWEST_MOVES, MOST_MOVES[usize::from(is_flat)]);
        (spare / moves_to_go).saturating_add(increment).min(spare / 2)
    }
}

#[cfg(test)]
mod tests {
    use supertoe::Variant;

    use super::*;

    fn allot(allowance: Allowance) -> u128 {
        TimeManager::default().allot(allowance, &Variant::ULTIMATE.into()).unwrap().as_millis()
    }

    #[test]
    fn a_move_leaves_time_for_its_answer() {
        let allowance = |limit| Allowance { for_move: Some(limit), ..Allowance::default() };
        assert_eq!(
            [0, 100, 5000].map(Duration::from_millis).map(allowance).map(allot),
            [0, 90, 4950]
        );
    }

    #[test]
    fn most_of_a_clock_goes_on_a_usual_game_and_the_rest_lasts_through_the_longest() {
        let position = Variant::flat(15, 15, 5).unwrap().into();
        let (mut manager, mut left) = (TimeManager::default(), Duration::from_secs(2));
        for number in 1..=113 {
            let allowance = Allowance { left: Some(left), ..Allowance::default() };
            left -= manager.allot(allowance, &position).unwrap() + INSTANT_MOVE;
            assert!(number < 15 || left < Duration::from_secs(1), "{left:?}");
        }
        assert!(left > RESERVE, "{left:?}");
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_earned() {
        let (left, increment) = (Some(Duration::from_millis(160)), Duration::from_secs(5));
        assert_eq!(allot(Allowance { for_move: None, left, increment }), 54);
    }
}
