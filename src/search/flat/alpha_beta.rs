//! An estimate for flat boards too large to solve: negamax with alpha-beta pruning and iterative
//! deepening over the likeliest moves, extended along threats and forks.

use std::cmp::Reverse;

use super::windows::Windows;
use crate::rules::Player;
use crate::search::limits::{Aborted, Budget};
use crate::search::parameters::flat::{
    CLEAR_LEAD, EXTENSION_DEPTH, INNER_MOVES, TEMPO, window_weight,
};
use crate::search::{Answer, Move};

/// The score of a win, less one for each mark on the board. It is above any evaluation.
const WIN: i64 = 1 << 40;

/// Searches `candidates` ever deeper and wider until the budget runs out.
pub(super) fn estimate(
    board: &mut Windows,
    candidates: &[Move],
    budget: &mut Budget,
) -> Answer<Move> {
    let mut scored: Vec<_> = candidates.iter().map(|&next| (next, 0)).collect();
    let mut best = Line { reversed: vec![candidates[0]], score: 0 };
    let mut shallower_score = 0;
    let empty = i32::from(board.empty_count() as u16);
    let mut search = AlphaBeta { board, budget, moves: Vec::new() };
    for depth in 1..=empty {
        let score = best.score;
        if search.root(&mut scored, depth, &mut best).is_err() || best.score.abs() > WIN / 2 {
            break;
        }
        shallower_score = score;
        scored.sort_by_key(|&(_, score)| Reverse(score));
    }
    // Whoever moves last in the search looks better, so two depths are averaged.
    let lead = i64::midpoint(best.score, shallower_score) as f64;
    best.reversed.reverse();
    Answer::estimated(best.reversed, 0.5 + 0.49 * lead / (lead.abs() + CLEAR_LEAD))
}

/// A score for the side to move, and the moves that lead to it, the last first.
struct Line {
    reversed: Vec<Move>,
    score: i64,
}

impl Line {
    const fn leaf(score: i64) -> Self {
        Self { reversed: Vec::new(), score }
    }
}

struct AlphaBeta<'a> {
    board: &'a mut Windows,
    budget: &'a mut Budget,
    /// The moves of every position on the present line, one list after another.
    moves: Vec<Move>,
}

impl AlphaBeta<'_> {
    /// Scores the candidates at `depth`. The best of the last depth comes first, so `best` is sound
    /// even if the search is aborted on the way.
    fn root(
        &mut self,
        scored: &mut [(Move, i64)],
        depth: i32,
        best: &mut Line,
    ) -> Result<(), Aborted> {
        let mut alpha = -WIN;
        for (next, score) in scored {
            let line = self.try_move(*next, depth - 1, alpha, WIN)?;
            *score = line.score;
            if line.score > alpha {
                (alpha, *best) = (line.score, line);
            }
        }
        Ok(())
    }

    fn try_move(&mut self, next: Move, depth: i32, alpha: i64, beta: i64) -> Result<Line, Aborted> {
        self.board.mark(next);
        let line = self.negamax(depth, -beta, -alpha);
        self.board.unmark();
        let Line { mut reversed, score } = line?;
        // Only a line inside the window can become the principal variation.
        if (alpha + 1..beta).contains(&-score) {
            reversed.push(next);
        }
        Ok(Line { reversed, score: -score })
    }

    /// Scores a position that is not won. The score is exact if it is between `alpha` and `beta`.
    fn negamax(&mut self, depth: i32, mut alpha: i64, beta: i64) -> Result<Line, Aborted> {
        self.budget.tick()?;
        let (own, win) = (self.board.mover(), WIN - i64::from(self.board.played().len() as u16));
        if self.board.has_threat(own) {
            return Ok(Line::leaf(win - 1));
        }
        if let Some(block) = self.board.threat(own.other()) {
            return self.try_move(block, depth, alpha, beta);
        }
        if self.board.forks(own).is_some() {
            return Ok(Line::leaf(win - 3));
        }
        let forks = self.board.forks(own.other());
        if depth <= if forks.is_some() { -EXTENSION_DEPTH } else { 0 } {
            return Ok(Line::leaf(self.evaluate(own) * TEMPO / 100 - self.evaluate(own.other())));
        }

        let first = self.moves.len();
        self.board.list_answers(forks, &mut self.moves);
        self.moves.truncate(first + INNER_MOVES + depth.unsigned_abs() as usize);
        let is_drawn = self.moves.len() == first && forks.is_none();
        let mut best = Line::leaf(if is_drawn { 0 } else { 4 - win });
        for index in first..self.moves.len() {
            let line = self.try_move(self.moves[index], depth - 1, alpha, beta)?;
            if line.score > best.score {
                best = line;
            }
            alpha = alpha.max(best.score);
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    /// The worth of all the live windows of `player`.
    fn evaluate(&self, player: Player) -> i64 {
        let live = self.board.live(player).iter().enumerate();
        live.map(|(missing, &count)| i64::from(count) * i64::from(window_weight(missing))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules::Flat;
    use crate::search::Limits;
    use crate::{Generator, Position, Record};

    fn board_of(record: &Record) -> Windows {
        let Flat(rules) = record.variant().rules() else { unreachable!() };
        Windows::of(rules, &record.into())
    }

    fn budget(nodes: u64) -> Budget {
        let mut budget = Budget::start(Limits::new().nodes(nodes));
        budget.allow(100, None);
        budget
    }

    /// The estimate over all empty squares, with its line as the names of legal moves.
    fn estimate_of(text: &str) -> Answer<String> {
        let record: Record = text.parse().unwrap();
        let (mut board, mut position) = (board_of(&record), Position::from(&record));
        let all: Vec<_> = board.empties(board.mover()).map(|(square, ..)| square).collect();
        estimate(&mut board, &all, &mut budget(20_000)).map(|index| {
            let square = board.layout.size.point(index.into()).into();
            position.play(square).unwrap();
            square.to_string()
        })
    }

    #[test]
    fn it_makes_an_open_four() {
        let answer = estimate_of("9x9: c5 a1 d5 a9 e5 i1");
        assert!(["b5", "f5"].contains(&&*answer.principal_variation[0]));
        assert!(answer.chances > 0.98);
    }

    #[test]
    fn it_stops_an_open_three_and_sees_further() {
        let line = estimate_of("9x9: d5 a1 e5 a9 f5").principal_variation;
        assert!(["c5", "g5"].contains(&&*line[0]) && line.len() > 1, "{line:?}");
    }

    #[test]
    fn pruning_never_changes_a_score() {
        let mut games = Generator::new("9x9".parse().unwrap(), 1, 1).unwrap();
        for _ in 0..20 {
            let game = games.next_game();
            let opening = Record::new(game.variant(), game.moves()[..8].iter().copied()).unwrap();
            let (board, budget) = (&mut board_of(&opening), &mut budget(u64::MAX));
            let mut search = AlphaBeta { board, budget, moves: Vec::new() };
            let mut score = |alpha, beta| search.negamax(3, alpha, beta).unwrap().score;
            let exact = score(-WIN, WIN);
            assert_eq!(score(exact - 1, exact + 1), exact);
            assert!(score(exact, exact + 1) <= exact && score(exact - 1, exact) >= exact);
        }
    }
}
