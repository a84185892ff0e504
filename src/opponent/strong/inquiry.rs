//! Puts ever longer questions to the prover, to learn the value of a position and of its moves.

use std::ops::RangeInclusive;

use super::meter::Spent;
use super::prover::{FOREVER, Game, Goal, Verdict};
use super::{Answer, Move, Search};
use crate::opponent::Value;

/// The nodes of the first look, which is enough to find the shortest win in a small game.
const FIRST_LOOK: u64 = 30_000;

/// The longest sequence of threats that is looked for.
const MAX_THREATS: u16 = 24;

/// A value, a move that keeps it, and unless it is a draw the winner's moves to the end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) value: Value,
    pub(super) best: Move,
    pub(super) length: u16,
}

/// What has been proven so far about the position of a [`Game`].
pub(super) struct Inquiry<G> {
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

impl<G: Game> Inquiry<G> {
    /// Looks for wins in one whatever the budget, then for short wins within `percent` of it, and
    /// then at what earlier searches have proven.
    pub(super) fn open(game: G, percent: u8, search: &mut Search<'_>) -> Self {
        let mut open = Vec::new();
        game.list_moves(&mut open);
        let mut inquiry = Self { game, open, win: None, loss: None, cannot_win: false, safe: None };
        inquiry.deepen(1..=1, false, usize::MAX, search);
        search.meter.allow(percent, Some(FIRST_LOOK));
        inquiry.deepen(2..=FOREVER, false, 1, search);
        inquiry.recall(search);
        inquiry
    }

    /// Looks for wins by threats, for either side, until `percent` of the budget is used. The
    /// first `screened` open moves are then the ones that have been tested against them.
    pub(super) fn follow_threats(&mut self, percent: u8, screened: usize, search: &mut Search<'_>) {
        search.meter.allow(percent, None);
        self.deepen(2..=MAX_THREATS, true, screened, search);
    }

    /// Tries for a full proof until `percent` of the budget is used.
    pub(super) fn solve(&mut self, percent: u8, search: &mut Search<'_>) {
        search.meter.allow(percent, None);
        self.deepen(2..=FOREVER, false, 1, search);
    }

    pub(super) fn proof(&self) -> Option<Proof> {
        let (value, (length, best)) = match (self.win, self.safe, self.loss) {
            (Some(win), ..) => (Value::Win, win),
            (_, Some(safe), _) if self.cannot_win => (Value::Draw, (FOREVER, safe)),
            (.., Some(loss)) if self.open.is_empty() => (Value::Loss, loss),
            _ => return None,
        };
        Some(Proof { value, best, length })
    }

    /// Turns a proof into the answer, and keeps it for later searches.
    pub(super) fn conclude(&self, proof: Proof, search: &mut Search<'_>) -> Answer {
        // A search that was given only the open moves may lose sooner than a move left out does.
        let (length, best) = match self.loss {
            Some(loss) if proof.value == Value::Loss && loss.0 > proof.length => loss,
            _ => (proof.length, proof.best),
        };
        let own = self.game.turn();
        for (player, value) in [(own, proof.value), (own.other(), proof.value.for_other())] {
            let verdict =
                if value == Value::Win { Verdict::Wins(length) } else { Verdict::Holds(FOREVER) };
            search.prover.remember(&self.game, player, verdict);
        }
        Answer::proven(best, proof.value)
    }

    /// Asks about wins of each of the `lengths` in turn, for both sides, until the stage is over.
    fn deepen(
        &mut self,
        lengths: RangeInclusive<u16>,
        by_threats: bool,
        screened: usize,
        search: &mut Search<'_>,
    ) {
        // The lengths up to which there is nothing more to learn about each side's wins.
        let mut own_known = if self.cannot_win { FOREVER } else { 0 };
        let mut other_known = if self.safe.is_some() { FOREVER } else { 0 };
        let own = self.game.turn();
        for within in lengths {
            if self.proof().is_some() || own_known.min(other_known) == FOREVER {
                return;
            }
            if own_known < within {
                let Ok(known) = self.attack(Goal { attacker: own, within, by_threats }, search)
                else {
                    return;
                };
                own_known = known;
            }
            if other_known < within && self.win.is_none() {
                let goal = Goal { attacker: own.other(), within, by_threats };
                let Ok(known) = self.defend(goal, screened, search) else { return };
                other_known = known;
            }
        }
    }

    /// Looks for a move that wins. Otherwise, returns the length up to which none does.
    fn attack(&mut self, goal: Goal, search: &mut Search<'_>) -> Result<u16, Spent> {
        let mut known = FOREVER;
        for &next in &self.open {
            match search.prover.try_move(&mut self.game, next, goal, &mut search.meter)? {
                Verdict::Holds(length) => known = known.min(length),
                Verdict::Wins(length) => {
                    self.win = Some((length, next));
                    return Ok(FOREVER);
                }
            }
        }
        self.cannot_win |= known == FOREVER && !goal.by_threats;
        Ok(known)
    }

    /// Drops moves that lose until `screened` have held. Returns the length up to which they do.
    fn defend(
        &mut self,
        goal: Goal,
        screened: usize,
        search: &mut Search<'_>,
    ) -> Result<u16, Spent> {
        let (mut held, mut known) = (0, FOREVER);
        while held < screened.min(self.open.len()) {
            let next = self.open[held];
            match search.prover.try_move(&mut self.game, next, goal, &mut search.meter)? {
                Verdict::Wins(length) => self.drop_losing(next, length),
                Verdict::Holds(length) => {
                    if length == FOREVER && !goal.by_threats {
                        self.safe.get_or_insert(next);
                    }
                    (held, known) = (held + 1, known.min(length));
                }
            }
        }
        Ok(if self.safe.is_some() { FOREVER } else { known })
    }

    fn drop_losing(&mut self, losing: Move, length: u16) {
        self.open.retain(|&next| next != losing);
        if self.loss.is_none_or(|(longest, _)| length > longest) {
            self.loss = Some((length, losing));
        }
    }

    /// Takes in the wins that are in the prover's memory, however long they are.
    fn recall(&mut self, search: &Search<'_>) {
        let own = self.game.turn();
        for next in self.open.clone() {
            self.game.play(next);
            let [win, loss] =
                [own, own.other()].map(|player| search.prover.recall_win(&self.game, player));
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
