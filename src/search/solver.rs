//! Solves a position by iterative deepening: it asks the prover whether either side wins within one
//! move, then within two, and so on. If neither side can win in any number of moves, it is a draw.

use std::ops::RangeInclusive;

use super::limits::Aborted;
use super::parameters::{DRAWN_LINE, FIRST_PASS_NODES, MAX_THREATS};
use super::prover::{Game, Goal, Prover, UNLIMITED, Verdict};
use super::{Answer, Context, Move};
use crate::game::Value;
use crate::rules::Player;

/// A value, a move that keeps it, and unless it is a draw the winner's moves to the end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) value: Value,
    pub(super) best: Move,
    pub(super) length: u16,
}

/// What has been proven so far about the position of a [`Game`].
pub(super) struct Solver<G> {
    pub(super) game: G,
    /// The moves that are not known to lose, likely ones first.
    pub(super) open: Vec<Move>,
    /// The shortest win and the longest loss, each with its length.
    win: Option<(u16, Move)>,
    loss: Option<(u16, Move)>,
    cannot_win: bool,
    /// A move after which the other player can never win.
    safe: Option<Move>,
}

impl<G: Game> Solver<G> {
    /// Looks for wins in one whatever the budget, then for short wins within `percent` of it, and
    /// then at what earlier searches have proven.
    pub(super) fn open(game: G, percent: u8, context: &mut Context<'_>) -> Self {
        let mut open = Vec::new();
        game.list_moves(&mut open);
        let mut solver = Self { game, open, win: None, loss: None, cannot_win: false, safe: None };
        solver.deepen(1..=1, false, usize::MAX, context);
        context.budget.allow(percent, Some(FIRST_PASS_NODES));
        solver.deepen(2..=UNLIMITED, false, 1, context);
        solver.recall(context);
        solver
    }

    /// Runs a threat-space search for both sides until `percent` of the budget is used. Only the
    /// first `screened` open moves are tested against the other side's threats.
    pub(super) fn follow_threats(
        &mut self,
        percent: u8,
        screened: usize,
        context: &mut Context<'_>,
    ) {
        context.budget.allow(percent, None);
        self.deepen(2..=MAX_THREATS, true, screened, context);
    }

    /// Tries for a full proof until `percent` of the budget is used.
    pub(super) fn solve(&mut self, percent: u8, context: &mut Context<'_>) {
        context.budget.allow(percent, None);
        self.deepen(2..=UNLIMITED, false, 1, context);
    }

    /// Takes in a proof, reached by other means, that the side to move can never win.
    pub(super) fn rule_out_win(&mut self) {
        self.cannot_win = true;
    }

    /// The same for a move after which the other player can never win.
    pub(super) fn mark_safe(&mut self, safe: Move) {
        self.safe.get_or_insert(safe);
    }

    pub(super) fn proof(&self) -> Option<Proof> {
        let (value, (length, best)) = match (self.win, self.safe, self.loss) {
            (Some(win), ..) => (Value::Win, win),
            (_, Some(safe), _) if self.cannot_win => (Value::Draw, (UNLIMITED, safe)),
            (.., Some(loss)) if self.open.is_empty() => (Value::Loss, loss),
            _ => return None,
        };
        Some(Proof { value, best, length })
    }

    /// Turns a proof into the answer, and keeps it for later searches.
    pub(super) fn conclude(&mut self, proof: Proof, context: &mut Context<'_>) -> Answer<Move> {
        // A search that was given only the open moves may lose sooner than a move left out does.
        let (length, best) = match self.loss {
            Some(loss) if proof.value == Value::Loss && loss.0 > proof.length => loss,
            _ => (proof.length, proof.best),
        };
        let own = self.game.turn();
        for (player, value) in [(own, proof.value), (own.other(), proof.value.for_other())] {
            let verdict =
                if value == Value::Win { Verdict::Wins(length) } else { Verdict::NoWin(UNLIMITED) };
            context.prover.remember(&self.game, player, verdict);
        }
        let winner = match proof.value {
            Value::Win => Some(own),
            Value::Draw => None,
            Value::Loss => Some(own.other()),
        };
        Answer::proven(self.proven_line(best, winner, context.prover), proof.value)
    }

    /// Follows a proof from the move `first`, as far as the prover remembers it. A `winner` takes
    /// the shortest way, and the loser the longest. Without one, each move keeps the draw.
    fn proven_line(&mut self, first: Move, winner: Option<Player>, prover: &Prover) -> Vec<Move> {
        let game = &mut self.game;
        let mut line = vec![first];
        game.play(first);
        while !game.is_over() && (winner.is_some() || line.len() < DRAWN_LINE) {
            let (mut moves, side) = (Vec::new(), game.turn());
            game.list_moves(&mut moves);
            let known = moves.into_iter().filter_map(|next| {
                game.play(next);
                let verdict = prover.probe(game, winner.unwrap_or(side.other()));
                game.undo();
                match (verdict?, winner) {
                    (Verdict::Wins(length), Some(winner)) if winner == side => Some((length, next)),
                    (Verdict::Wins(length), Some(_)) => Some((UNLIMITED - length, next)),
                    (Verdict::NoWin(UNLIMITED), None) => Some((0, next)),
                    _ => None,
                }
            });
            let Some((_, next)) = known.min_by_key(|&(rank, _)| rank) else { break };
            game.play(next);
            line.push(next);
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
        context: &mut Context<'_>,
    ) {
        // The lengths up to which there is nothing more to learn about each side's wins.
        let mut own_known = if self.cannot_win { UNLIMITED } else { 0 };
        let mut other_known = if self.safe.is_some() { UNLIMITED } else { 0 };
        let own = self.game.turn();
        for within in lengths {
            if self.proof().is_some() || own_known.min(other_known) == UNLIMITED {
                return;
            }
            if own_known < within {
                let Ok(known) = self.attack(Goal { attacker: own, within, by_threats }, context)
                else {
                    return;
                };
                own_known = known;
            }
            if other_known < within && self.win.is_none() {
                let goal = Goal { attacker: own.other(), within, by_threats };
                let Ok(known) = self.defend(goal, screened, context) else { return };
                other_known = known;
            }
        }
    }

    /// Looks for a move that wins. Otherwise, returns the length up to which none does.
    fn attack(&mut self, goal: Goal, context: &mut Context<'_>) -> Result<u16, Aborted> {
        let mut known = UNLIMITED;
        for &next in &self.open {
            match context.prover.try_move(&mut self.game, next, goal, &mut context.budget)? {
                Verdict::NoWin(length) => known = known.min(length),
                Verdict::Wins(length) => {
                    self.win = Some((length, next));
                    return Ok(UNLIMITED);
                }
            }
        }
        self.cannot_win |= known == UNLIMITED && !goal.by_threats;
        Ok(known)
    }

    /// Drops open moves that lose, until `screened` are found that don't. Returns the length up to
    /// which those are safe.
    fn defend(
        &mut self,
        goal: Goal,
        screened: usize,
        context: &mut Context<'_>,
    ) -> Result<u16, Aborted> {
        let (mut held, mut known) = (0, UNLIMITED);
        while held < screened.min(self.open.len()) {
            let next = self.open[held];
            match context.prover.try_move(&mut self.game, next, goal, &mut context.budget)? {
                Verdict::Wins(length) => self.drop_losing(next, length),
                Verdict::NoWin(length) => {
                    if length == UNLIMITED && !goal.by_threats {
                        self.safe.get_or_insert(next);
                    }
                    (held, known) = (held + 1, known.min(length));
                }
            }
        }
        Ok(if self.safe.is_some() { UNLIMITED } else { known })
    }

    fn drop_losing(&mut self, losing: Move, length: u16) {
        self.open.retain(|&next| next != losing);
        if self.loss.is_none_or(|(longest, _)| length > longest) {
            self.loss = Some((length, losing));
        }
    }

    /// Takes in the wins that are in the transposition table, however long they are.
    fn recall(&mut self, context: &Context<'_>) {
        let own = self.game.turn();
        for next in self.open.clone() {
            self.game.play(next);
            let [win, loss] =
                [own, own.other()].map(|player| context.prover.recall_win(&self.game, player));
            self.game.undo();
            if let Some(length) =
                win.filter(|length| self.win.is_none_or(|(shortest, _)| length + 1 < shortest))
            {
                self.win = Some((length + 1, next));
            } else if let Some(length) = loss {
                self.drop_losing(next, length);
            }
        }
    }
}
