//! An estimate for flat boards too large to solve: alpha-beta over the likeliest moves, which
//! follows threats and forks to their end.

use std::cmp::Reverse;

use super::field::{Field, weight};
use crate::Player;
use crate::opponent::strong::meter::{Meter, Spent};
use crate::opponent::strong::{Answer, Move};

/// The score of a win, less one for each mark on the board. It is above any sum of weights.
const WIN: i64 = 1 << 40;

/// How far past its depth a line is followed while forks must be answered.
const OVERTIME: i32 = 4;

/// The lead in weight at which the chances are 75%.
const CLEAR_LEAD: f64 = 12_000.0;

/// Searches `candidates` ever deeper and wider until the meter runs out.
pub(super) fn estimate(field: &mut Field, candidates: &[Move], meter: &mut Meter) -> Answer {
    let mut scored: Vec<_> = candidates.iter().map(|&next| (next, 0)).collect();
    let mut best = (candidates[0], 0);
    let mut earlier = 0;
    let empty = i32::from(field.empty_count() as u16);
    let mut search = Lookahead { field, meter, moves: Vec::new() };
    for depth in 1..=empty {
        let score = best.1;
        if search.rescore(&mut scored, depth, &mut best).is_err() || best.1.abs() > WIN / 2 {
            break;
        }
        earlier = score;
        scored.sort_by_key(|&(_, score)| Reverse(score));
    }
    // Whoever moves last in the search looks better, so two depths are averaged.
    let lead = i64::midpoint(best.1, earlier) as f64;
    Answer::estimated(best.0, 0.5 + 0.49 * lead / (lead.abs() + CLEAR_LEAD))
}

struct Lookahead<'a> {
    field: &'a mut Field,
    meter: &'a mut Meter,
    /// The moves of every position on the present line, one list after another.
    moves: Vec<Move>,
}

impl Lookahead<'_> {
    /// Scores the candidates at `depth`. The last best comes first, so `best` is sound even if
    /// the meter runs out on the way.
    fn rescore(
        &mut self,
        scored: &mut [(Move, i64)],
        depth: i32,
        best: &mut (Move, i64),
    ) -> Result<(), Spent> {
        let mut floor = -WIN;
        for (next, score) in scored {
            *score = self.score_move(*next, depth - 1, floor, WIN)?;
            if *score > floor {
                (floor, *best) = (*score, (*next, *score));
            }
        }
        Ok(())
    }

    fn score_move(
        &mut self,
        next: Move,
        depth: i32,
        floor: i64,
        ceiling: i64,
    ) -> Result<i64, Spent> {
        self.field.mark(next);
        let score = self.score(depth, -ceiling, -floor);
        self.field.unmark();
        score.map(|score| -score)
    }

    /// The score of an unwon position for the side to move, if it is between the bounds.
    fn score(&mut self, depth: i32, mut floor: i64, ceiling: i64) -> Result<i64, Spent> {
        self.meter.tick()?;
        let (own, win) = (self.field.mover(), WIN - i64::from(self.field.played().len() as u16));
        if self.field.has_threat(own) {
            return Ok(win - 1);
        }
        if let Some(block) = self.field.threat(own.other()) {
            return self.score_move(block, depth, floor, ceiling);
        }
        if self.field.forks(own).is_some() {
            return Ok(win - 3);
        }
        let forks = self.field.forks(own.other());
        if depth <= if forks.is_some() { -OVERTIME } else { 0 } {
            return Ok(self.worth(own) * 3 / 2 - self.worth(own.other()));
        }

        let first = self.moves.len();
        self.field.list_answers(forks, &mut self.moves);
        self.moves.truncate(first + 6 + depth.unsigned_abs() as usize);
        let mut best = if self.moves.len() == first && forks.is_none() { 0 } else { 4 - win };
        for index in first..self.moves.len() {
            best = best.max(self.score_move(self.moves[index], depth - 1, floor, ceiling)?);
            floor = floor.max(best);
            if floor >= ceiling {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    fn worth(&self, player: Player) -> i64 {
        let live = self.field.live(player).iter().enumerate();
        live.map(|(missing, &count)| i64::from(count) * i64::from(weight(missing))).sum()
    }
}
