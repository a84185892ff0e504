//! Solves a position by iterative deepening: it asks the prover whether either side wins within one
//! move, then within two, and so on. If neither side can win in any number of moves, it is a draw.

use std::ops::RangeInclusive;

use super::prover::{Goal, Provable, Prover, UNLIMITED, Verdict};
use super::solved::{BestMove, Solved};
use crate::game::Value;
use crate::rules::Player;
use crate::search::limits::{Aborted, Budget};
use crate::search::moves::Move;
use crate::search::parameters::{DRAWN_LINE, FIRST_PASS_NODES, MAX_THREATS};

/// A position's proven value for the side to move, with a line of moves of type `M` that keeps it.
#[derive(Debug)]
pub(crate) struct Proof<M> {
    value: Value,
    line: Vec<M>,
}

impl<M> Proof<M> {
    pub(crate) fn value(&self) -> Value {
        self.value
    }

    pub(crate) fn line(&self) -> &[M] {
        &self.line
    }

    /// The same proof, with its moves in another numbering.
    pub(crate) fn map<N>(self, convert: impl FnMut(M) -> N) -> Proof<N> {
        Proof { value: self.value, line: self.line.into_iter().map(convert).collect() }
    }
}

/// What has been proven so far about one position.
pub(crate) struct Solver<'a, G> {
    pub(super) game: G,
    pub(super) prover: &'a mut Prover,
    /// The moves that are not known to lose, likely ones first.
    open: Vec<Move>,
    /// The shortest win and the longest loss, each with its length.
    win: Option<(u16, Move)>,
    loss: Option<(u16, Move)>,
    cannot_win: bool,
    /// A move after which the other player can never win.
    safe: Option<Move>,
}

impl<'a, G: Provable> Solver<'a, G> {
    /// Looks for wins in one whatever the budget, then for short wins within `percent` of it, and
    /// then at what earlier searches have proven.
    pub(crate) fn start(game: G, prover: &'a mut Prover, percent: u8, budget: &mut Budget) -> Self {
        let mut open = Vec::new();
        game.list_moves(&mut open);
        let mut solver =
            Self { game, prover, open, win: None, loss: None, cannot_win: false, safe: None };
        solver.deepen(1..=1, false, usize::MAX, budget);
        budget.allow(percent, Some(FIRST_PASS_NODES));
        solver.deepen(2..=UNLIMITED, false, 1, budget);
        solver.recall();
        solver
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn open_moves(&self) -> &[Move] {
        &self.open
    }

    /// The loss of a move that is no longer open. [`conclude`](Self::conclude) knows its true
    /// length.
    pub(crate) fn refuted(&self, mv: Move) -> Option<Solved> {
        (!self.open.contains(&mv)).then_some(Solved { value: Value::Loss, plies: 1 })
    }

    pub(crate) fn try_first(&mut self, first: Move) {
        self.open.sort_by_key(|&mv| mv != first);
    }

    /// Runs a threat-space search for both sides until `percent` of the budget is used. Only the
    /// first `screened` open moves are tested against the other side's threats.
    pub(crate) fn follow_threats(&mut self, percent: u8, screened: usize, budget: &mut Budget) {
        budget.allow(percent, None);
        self.deepen(2..=MAX_THREATS, true, screened, budget);
    }

    /// Tries for a full proof until `percent` of the budget is used.
    pub(crate) fn solve(&mut self, percent: u8, budget: &mut Budget) {
        budget.allow(percent, None);
        self.deepen(2..=UNLIMITED, false, 1, budget);
    }

    /// Takes in a proof, reached by other means, that the side to move can never win.
    pub(super) fn rule_out_win(&mut self) {
        self.cannot_win = true;
    }

    /// Takes in a move, found by other means, after which the other player can never win.
    pub(super) fn mark_safe(&mut self, safe: Move) {
        self.safe.get_or_insert(safe);
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.solution().is_some()
    }

    /// The position's value, the winner's moves to the end unless it is a draw, and the best move.
    fn solution(&self) -> Option<(Value, (u16, Move))> {
        match (self.win, self.safe, self.loss) {
            (Some(win), ..) => Some((Value::Win, win)),
            (_, Some(safe), _) if self.cannot_win => Some((Value::Draw, (UNLIMITED, safe))),
            (.., Some(loss)) if self.open.is_empty() => Some((Value::Loss, loss)),
            _ => None,
        }
    }

    /// The proof, if the solver has one or a tree search has `found` the best of the open moves. It
    /// is also kept for later searches.
    pub(crate) fn conclude(&mut self, found: Option<BestMove>) -> Option<Proof<Move>> {
        let found = found.map(|BestMove(mv, solved)| (solved.value, (solved.plies / 2 + 1, mv)));
        let (value, best) = self.solution().or(found)?;
        // The tree was given only the open moves, and one that was left out may lose more slowly.
        let (length, best) =
            self.loss.filter(|loss| value == Value::Loss && loss.0 > best.0).unwrap_or(best);
        let own = self.game.turn();
        for (player, value) in [(own, value), (own.other(), value.for_other())] {
            let verdict =
                if value == Value::Win { Verdict::Wins(length) } else { Verdict::NoWin(UNLIMITED) };
            self.prover.remember(&self.game, player, verdict);
        }
        let winner = match value {
            Value::Win => Some(own),
            Value::Draw => None,
            Value::Loss => Some(own.other()),
        };
        Some(Proof { value, line: self.proven_line(best, winner) })
    }

    /// Follows a proof from the move `first`, as far as the prover remembers it. A `winner` takes
    /// the shortest way, and the loser the longest. Without one, each move keeps the draw.
    fn proven_line(&mut self, first: Move, winner: Option<Player>) -> Vec<Move> {
        let Self { game, prover, .. } = self;
        let mut line = vec![first];
        game.play(first);
        while !game.is_over() && (winner.is_some() || line.len() < DRAWN_LINE) {
            let (mut moves, side) = (Vec::new(), game.turn());
            game.list_moves(&mut moves);
            let known = moves.into_iter().filter_map(|mv| {
                game.play(mv);
                let verdict = prover.probe(game, winner.unwrap_or(side.other()));
                game.undo();
                match (verdict?, winner) {
                    (Verdict::Wins(length), Some(winner)) if winner == side => Some((length, mv)),
                    (Verdict::Wins(length), Some(_)) => Some((UNLIMITED - length, mv)),
                    (Verdict::NoWin(UNLIMITED), None) => Some((0, mv)),
                    _ => None,
                }
            });
            let Some((_, mv)) = known.min_by_key(|&(rank, _)| rank) else { break };
            game.play(mv);
            line.push(mv);
        }
        (0..line.len()).for_each(|_| game.undo());
        line
    }

    /// Asks about wins of each of the `lengths` in turn, for both sides, until the stage is over.
    fn deepen(
        &mut self,
        lengths: RangeInclusive<u16>,
        by_threats: bool,
        screened: usize,
        budget: &mut Budget,
    ) {
        // For each side, the length up to which it is already known to have no win.
        let mut own_known = if self.cannot_win { UNLIMITED } else { 0 };
        let mut other_known = if self.safe.is_some() { UNLIMITED } else { 0 };
        let own = self.game.turn();
        for within in lengths {
            if self.is_solved() || own_known.min(other_known) == UNLIMITED {
                return;
            }
            if own_known < within {
                let Ok(known) = self.attack(Goal { attacker: own, within, by_threats }, budget)
                else {
                    return;
                };
                own_known = known;
            }
            if other_known < within && self.win.is_none() {
                let goal = Goal { attacker: own.other(), within, by_threats };
                let Ok(known) = self.defend(goal, screened, budget) else { return };
                other_known = known;
            }
        }
    }

    /// Looks for a move that wins. Otherwise, returns the length up to which none does.
    fn attack(&mut self, goal: Goal, budget: &mut Budget) -> Result<u16, Aborted> {
        let mut known = UNLIMITED;
        for &mv in &self.open {
            match self.prover.try_move(&mut self.game, mv, goal, budget)? {
                Verdict::NoWin(length) => known = known.min(length),
                Verdict::Wins(length) => {
                    self.win = Some((length, mv));
                    return Ok(UNLIMITED);
                }
            }
        }
        self.cannot_win |= known == UNLIMITED && !goal.by_threats;
        Ok(known)
    }

    /// Drops open moves that lose, until `screened` are found that don't. Returns the length up to
    /// which those are safe.
    fn defend(&mut self, goal: Goal, screened: usize, budget: &mut Budget) -> Result<u16, Aborted> {
        let (mut held, mut known) = (0, UNLIMITED);
        while held < screened.min(self.open.len()) {
            let mv = self.open[held];
            match self.prover.try_move(&mut self.game, mv, goal, budget)? {
                Verdict::Wins(length) => self.drop_losing(mv, length),
                Verdict::NoWin(length) => {
                    if length == UNLIMITED && !goal.by_threats {
                        self.safe.get_or_insert(mv);
                    }
                    (held, known) = (held + 1, known.min(length));
                }
            }
        }
        Ok(if self.safe.is_some() { UNLIMITED } else { known })
    }

    fn drop_losing(&mut self, losing: Move, length: u16) {
        self.open.retain(|&mv| mv != losing);
        if self.loss.is_none_or(|(longest, _)| length > longest) {
            self.loss = Some((length, losing));
        }
    }

    /// Takes in the wins that are in the transposition table, however long they are.
    fn recall(&mut self) {
        let own = self.game.turn();
        for mv in self.open.clone() {
            self.game.play(mv);
            let [win, loss] =
                [own, own.other()].map(|player| self.prover.recall_win(&self.game, player));
            self.game.undo();
            if let Some(length) =
                win.filter(|length| self.win.is_none_or(|(shortest, _)| length + 1 < shortest))
            {
                self.win = Some((length + 1, mv));
            } else if let Some(length) = loss {
                self.drop_losing(mv, length);
            }
        }
    }
}
