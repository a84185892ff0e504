//! An estimate for flat boards too large to solve: principal variation search with iterative
//! deepening and aspiration windows.
//!
//! Moves are ordered by the transposition table, then by the policy with killer and history
//! bonuses. The less likely a move, the more it is reduced, until it is pruned. Null moves, reverse
//! futility pruning and razoring cut off the rest. So a win that it reports is no proof.

use super::board::Board;
use super::entry::ScoreBound;
use super::fours::win_by_fours;
use super::moves::{DECISIVE, WIN};
use super::ordering::{MoveOrder, reduction};
use super::pattern::Threat;
use crate::search::limits::{Aborted, Budget};
use crate::search::moves::Move;
use crate::search::parameters::alpha_beta::{
    ASPIRATION, DEFENCE_COST, EXTENSION_DEPTH, FUTILITY_MARGIN, LOST_SLACK, MAX_DEPTH,
    MAX_EVALUATION, NULL_MARGIN, NULL_REDUCTION, PLY, PRUNING_SLACK, PV_RELIEF, RAZOR_MARGIN,
    THREAT_MARGIN,
};
use crate::search::transposition::TranspositionTable;

/// What the search has found after some `depth` in plies.
pub(crate) struct Iteration {
    pub(crate) depth: u32,
    pub(crate) line: Vec<Move>,
    /// The mean of the last two depths' scores, as each flatters whoever moved last. A win is not
    /// averaged.
    pub(crate) score: i32,
}

/// Searches `moves` ever deeper, until the game is seen to be decided or the budget runs out.
pub(crate) fn search(
    board: &mut Board<'_>,
    moves: &[Move],
    table: &mut TranspositionTable<ScoreBound>,
    budget: &mut Budget,
    mut on_iteration: impl FnMut(Iteration, u64),
) -> Iteration {
    table.begin_search();
    // Self-play ends before a move that wins outright, so the policy knows nothing of those.
    let wins = |mv| board.patterns(mv)[0].threat().saturating_sub(Threat::FourThree as usize);
    let likeliest = moves.iter().rev().copied().max_by_key(|&mv| (wins(mv), board.logits()(mv)));
    let mut search = AlphaBeta {
        root_best: likeliest.expect("an unfinished game has a move"),
        root: (board.marks(), moves),
        board,
        table,
        budget,
        order: MoveOrder::new(),
    };
    let mut latest = search.evaluate();
    let (mut score, mut depth) = (latest, 0);
    while depth < MAX_DEPTH && latest.abs() <= DECISIVE {
        let Ok(deeper) = search.aspire((depth.cast_signed() + 1) * PLY, latest) else { break };
        let stands_alone = depth == 0 || deeper.abs() > DECISIVE;
        score = if stands_alone { deeper } else { i32::midpoint(deeper, latest) };
        (latest, depth) = (deeper, depth + 1);
        let line = search.principal_variation();
        on_iteration(Iteration { depth, line, score }, search.budget.nodes());
    }
    Iteration { depth, line: search.principal_variation(), score }
}

/// A score for the side to move, unless the budget ran out first.
type Score = Result<i32, Aborted>;

struct AlphaBeta<'a, 'b> {
    board: &'a mut Board<'b>,
    table: &'a mut TranspositionTable<ScoreBound>,
    budget: &'a mut Budget,
    /// The number of marks at the root, and its moves.
    root: (u16, &'a [Move]),
    root_best: Move,
    order: MoveOrder,
}

impl AlphaBeta<'_, '_> {
    /// Searches the root in a window around `expected`, and widens it until the score lies inside.
    fn aspire(&mut self, depth: i32, expected: i32) -> Score {
        let mut width = ASPIRATION;
        let (mut alpha, mut beta) = (expected - width, expected + width);
        loop {
            self.budget.tick()?;
            let score = self.search_moves(depth, alpha, beta, Some(self.root_best))?;
            width = if score.abs() >= MAX_EVALUATION { 2 * WIN } else { 2 * width };
            if score <= alpha {
                alpha = (score - width).max(-WIN);
            } else if score >= beta {
                beta = (score + width).min(WIN);
            } else {
                return Ok(score);
            }
        }
    }

    fn evaluate(&self) -> i32 {
        self.board.evaluate().clamp(1 - MAX_EVALUATION, MAX_EVALUATION - 1)
    }

    /// The score for the side to move. It is exact if it lies between `alpha` and `beta`.
    fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> Score {
        self.budget.tick()?;
        if let Some(score) = self.board.static_result() {
            return Ok(score);
        }
        if let Some(block) = self.board.forced_move() {
            self.board.play(block);
            let score = self.search(depth, -beta, -alpha);
            self.board.undo();
            return Ok(-score?);
        }
        let is_threatened = self.board.is_threatened();
        if depth <= if is_threatened { -EXTENSION_DEPTH } else { 0 } {
            return self.leaf(self.evaluate(), beta);
        }
        let entry = self.table.get(self.board.hash()).copied();
        if beta - alpha == 1 {
            if let Some(score) = entry.and_then(|entry| entry.cutoff(depth, alpha, beta)) {
                return Ok(score);
            }
            if let Some(score) = self.prune(depth, beta, is_threatened)? {
                return Ok(score);
            }
        }
        self.search_moves(depth, alpha, beta, entry.and_then(ScoreBound::best))
    }

    fn leaf(&mut self, evaluation: i32, beta: i32) -> Score {
        let win = if evaluation < beta { win_by_fours(self.board, self.budget)? } else { None };
        Ok(win.unwrap_or(evaluation))
    }

    /// In a null-window search at `beta`, the score if it is clear enough to skip the moves.
    fn prune(
        &mut self,
        depth: i32,
        beta: i32,
        is_threatened: bool,
    ) -> Result<Option<i32>, Aborted> {
        if beta.abs() >= MAX_EVALUATION {
            return Ok(None);
        }
        let (evaluation, plies) = (self.evaluate(), depth.max(0));
        let margin = |each| each * plies / PLY + if is_threatened { THREAT_MARGIN } else { 0 };
        if evaluation - margin(FUTILITY_MARGIN) >= beta {
            return Ok(Some(evaluation));
        }
        if evaluation + margin(RAZOR_MARGIN) * plies.max(PLY) / PLY < beta {
            return self.leaf(evaluation, beta).map(Some);
        }
        if is_threatened || evaluation < beta + NULL_MARGIN || self.board.recent()[0].is_none() {
            return Ok(None);
        }
        self.board.pass();
        let score = self.search(depth * 3 / 4 - NULL_REDUCTION, -beta, 1 - beta);
        self.board.undo();
        Ok(Some((-score?).min(MAX_EVALUATION - 1)).filter(|&score| score >= beta))
    }

    /// Lists the moves, searches them, and notes the result in the table.
    fn search_moves(&mut self, depth: i32, alpha: i32, beta: i32, hint: Option<Move>) -> Score {
        let (first, nodes) = (self.order.moves.len(), self.budget.nodes());
        let result = self.try_moves(depth, alpha, beta, hint);
        self.order.moves.truncate(first);
        let (score, best) = result?;
        *self.table.entry(self.board.hash(), self.budget.nodes() - nodes) =
            ScoreBound::new(score, beta, depth, best, hint);
        Ok(score)
    }

    /// The best score, and its move if that is above `alpha`.
    fn try_moves(
        &mut self,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        hint: Option<Move>,
    ) -> Result<(i32, Option<Move>), Aborted> {
        let (first, is_root) = (self.order.moves.len(), self.is_root());
        let top_logit = self.order.list(self.board, is_root.then_some(self.root.1), hint);
        let is_threatened = self.board.is_threatened();
        let rest = depth - if is_threatened { DEFENCE_COST } else { PLY };
        let relief = if beta - alpha > 1 { PV_RELIEF } else { 0 };
        let is_stuck = self.order.moves.len() == first && !is_threatened;
        let (mut best_score, mut best) = (if is_stuck { 0 } else { -self.board.win_in(4) }, None);
        for (rank, index) in (0_u32..).zip(first..self.order.moves.len()) {
            let (mv, logit) = self.order.take_likeliest(index);
            let reduction = (reduction(depth, rank, top_logit - logit) - relief).max(0);
            let is_lost = best_score < -DECISIVE;
            let slack = if is_lost { LOST_SLACK } else { PRUNING_SLACK };
            if rank > 0
                && reduction > depth.max(0) + slack
                && !(is_lost && (is_threatened || is_root))
            {
                // A loss is only reported if every move was tried.
                return Ok((best_score.max(-MAX_EVALUATION), best));
            }
            self.board.play(mv);
            let score = self.search_reply(rest, (rank > 0).then_some(reduction), alpha, beta);
            self.board.undo();
            let score = score?;
            if is_root && (score > alpha || score > best_score && is_lost && rank > 0) {
                self.root_best = mv;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
            if score >= beta || score > DECISIVE && score >= alpha {
                self.order.reward(self.board, first..index, mv, depth);
                break;
            }
        }
        Ok((best_score, best))
    }

    /// The score of the move that was just played. Any but the first is tried in a null window and
    /// with its `reduction`, and searched in full only if it then seems better than `alpha`.
    fn search_reply(&mut self, depth: i32, reduction: Option<i32>, alpha: i32, beta: i32) -> Score {
        if let Some(reduction) = reduction {
            let mut score = -self.search(depth - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > PLY / 4 && depth > -EXTENSION_DEPTH {
                score = -self.search(depth, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(depth, -beta, -alpha)?)
    }

    fn is_root(&self) -> bool {
        self.board.marks() == self.root.0
    }

    /// The best move, and what the table has of the moves that follow it.
    fn principal_variation(&mut self) -> Vec<Move> {
        let (board, mut line, mut mv) = (&mut *self.board, Vec::new(), Some(self.root_best));
        while let Some(square) = mv.filter(|&mv| board.allows(mv)) {
            let wins = board.patterns(square)[0].threat() == Threat::Five as usize;
            board.play(square);
            line.push(square);
            let stored = || self.table.get(board.hash())?.best();
            let goes_on = !wins && board.static_result().is_none();
            mv = board.forced_move().or_else(stored).filter(|_| goes_on);
        }
        (0..line.len()).for_each(|_| board.undo());
        line
    }
}
