//! The opponent that follows four rules of thumb.

use super::{Choice, Opponent, Random, Refusal, expect_move};
use crate::Position;
use crate::board::{Direction, Point};

/// A simple player for flat boards, which is easy to beat.
///
/// Its first mark is random. After that it takes the first square, in reading order, under the
/// first of these rules that gives one:
///
/// 1. A square that wins in a column. It looks for no other win.
/// 2. A square on which the other player would win.
/// 3. An empty square two or more rows straight below its own last mark in reading order.
/// 4. An empty square.
#[derive(Clone, Debug)]
pub struct Classic(Random);

impl Classic {
    /// An opponent whose first marks are fixed by `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }
}

impl Opponent for Classic {
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        position.grid().map(drop).ok_or(Refusal::FlatOnly)
    }

    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
        expect_move(self, position)?;
        let (grid, own) = (position.grid().ok_or(Refusal::FlatOnly)?, position.turn());
        let Some(last) = grid.points().rfind(|&point| grid.owner(point) == Some(own)) else {
            return self.0.choose(position);
        };
        let rules: [&dyn Fn(Point) -> bool; 4] = [
            &|point| grid.would_win(own, point, Direction::Column),
            &|point| Direction::ALL.into_iter().any(|way| grid.would_win(own.other(), point, way)),
            &|point| point.column == last.column && point.row + 2 <= last.row,
            &|_| true,
        ];
        let empty = || grid.points().filter(|&point| grid.owner(point).is_none());
        let point = rules.into_iter().find_map(|rule| empty().find(|&point| rule(point)));
        point.map(|point| Choice::new(point.into())).ok_or(Refusal::Decided)
    }
}
