//! The opponent that follows four rules of thumb.

use super::{Limits, OnProgress, Opponent, Random, Refusal, Reply, ReplyError, expect_move};
use crate::game::Position;
use crate::rules::flat::{self, Direction};
use crate::rules::{Outcome, Player, Point, Rules};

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
        flat_rules(position).map(drop)
    }

    fn reply(
        &mut self,
        position: &Position,
        limits: &Limits,
        _: OnProgress<'_>,
    ) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        let (rules, own) = (flat_rules(position)?, position.turn());
        let owner = |point: Point| match position.outcome_at(point.into()) {
            Some(Outcome::Won(player)) => Some(player),
            _ => None,
        };
        let has_mark = |player: Player, point: Point| owner(point) == Some(player);
        let Some(last) = rules.size.points().rfind(|&point| has_mark(own, point)) else {
            return self.0.reply(position, limits, None);
        };
        let would_win = |player: Player, point: Point, direction: Direction| {
            let ray = |sign| direction.ray(rules.size, point, sign);
            let marks = |sign| ray(sign).take_while(|&next| has_mark(player, next)).count();
            let line = usize::from(rules.size.line);
            let flank = |sign, past| ray(sign).nth(past).and_then(owner);
            let behind = marks(-1).min(line - 1);
            behind + 1 + marks(1) >= line
                && rules
                    .rule
                    .definition()
                    .wins(player, || [flank(-1, behind), flank(1, line - 1 - behind)])
        };
        let rules_of_thumb: [&dyn Fn(Point) -> bool; 4] = [
            &|point| would_win(own, point, Direction::Column),
            &|point| Direction::ALL.into_iter().any(|way| would_win(own.other(), point, way)),
            &|point| point.column == last.column && point.row + 2 <= last.row,
            &|_| true,
        ];
        let square = rules_of_thumb
            .into_iter()
            .find_map(|rule| position.legal_moves().find(|square| rule(square.point())));
        Ok(square.ok_or(Refusal::Decided)?.into())
    }
}

fn flat_rules(position: &Position) -> Result<flat::Rules, Refusal> {
    match position.variant().rules() {
        Rules::Flat(rules) => Ok(rules),
        Rules::Nested(_) => Err(Refusal::FlatOnly),
    }
}
