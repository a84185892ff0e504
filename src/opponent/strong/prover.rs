//! Exact search: can this player force a win within so many moves?

use super::Move;
use super::meter::{Meter, Spent};
use super::table::{Entry, Table, scramble};
use crate::Player;

/// A number of moves that no game reaches.
pub(super) const FOREVER: u16 = u16::MAX;

/// A question for the prover.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) attacker: Player,
    /// The most moves that the attacker may make.
    pub(super) within: u16,
    /// Whether the attacker may only make threats. A win is then still a proof, since every
    /// defence is tried, but failing to find one proves nothing.
    pub(super) by_threats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The attacker wins within this many moves, which the goal allows.
    Wins(u16),
    /// The attacker does not win within this many moves, which is at least what the goal allows.
    Holds(u16),
}

impl Goal {
    /// The verdict where the attacker's shortest win is known to take `moves`.
    pub(super) fn shortest_is(self, moves: u16) -> Verdict {
        if moves <= self.within { Verdict::Wins(moves) } else { Verdict::Holds(moves - 1) }
    }
}

/// What a game makes of a goal that a glance did not settle.
pub(super) enum Survey {
    Settled(Verdict),
    /// It has listed the moves to try. If they are the attacker's, those that it left out do not
    /// win within this many moves.
    Listed {
        others_hold: u16,
    },
}

impl Survey {
    pub(super) const COMPLETE: Self = Self::Listed { others_hold: FOREVER };
}

/// A position that the prover can search.
pub(super) trait Game {
    fn turn(&self) -> Player;

    /// A hash that positions share only if they are worth the same.
    fn key(&self) -> u64;

    fn play(&mut self, next: Move);

    fn undo(&mut self);

    /// Appends moves of an unfinished game, likely ones first. A best move is among them.
    fn list_moves(&self, moves: &mut Vec<Move>);

    /// The verdict, if it costs next to nothing. It must settle every finished game, and every
    /// goal that allows no moves.
    fn glance(&self, goal: Goal) -> Option<Verdict>;

    /// Looks closer, and appends the moves to try unless that settles it.
    fn survey(&self, goal: Goal, moves: &mut Vec<Move>) -> Survey;
}

/// A depth-first search with a memory.
#[derive(Debug, Default)]
pub(super) struct Prover {
    table: Table,
    /// The moves of every position on the present line, one list after another.
    moves: Vec<Move>,
}

impl Prover {
    /// The verdict on `goal` after `next` is played. An attacker's move counts against the goal,
    /// and in the verdict.
    pub(super) fn try_move(
        &mut self,
        game: &mut impl Game,
        next: Move,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Verdict, Spent> {
        let cost = u16::from(game.turn() == goal.attacker);
        game.play(next);
        let verdict = self.prove(game, Goal { within: goal.within - cost, ..goal }, meter);
        game.undo();
        Ok(match verdict? {
            Verdict::Wins(moves) => Verdict::Wins(moves + cost),
            Verdict::Holds(moves) => Verdict::Holds(moves.saturating_add(cost)),
        })
    }

    /// The length of a win for `attacker` that an earlier search has found.
    pub(super) fn recall_win(&self, game: &impl Game, attacker: Player) -> Option<u16> {
        self.table.get(key(game, attacker)).map(|entry| entry.wins).filter(|&moves| moves > 0)
    }

    /// Keeps a verdict that was reached by other means, and was not limited to threats.
    pub(super) fn remember(&mut self, game: &impl Game, attacker: Player, verdict: Verdict) {
        record(self.table.entry(key(game, attacker), u64::MAX), verdict, false);
    }

    fn prove(
        &mut self,
        game: &mut impl Game,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Verdict, Spent> {
        meter.tick()?;
        if let Some(verdict) = game.glance(goal) {
            return Ok(verdict);
        }
        let key = key(game, goal.attacker);
        if let Some(verdict) = self.table.get(key).and_then(|entry| recall(entry, goal)) {
            return Ok(verdict);
        }
        let (first, nodes) = (self.moves.len(), meter.nodes());
        let verdict = match game.survey(goal, &mut self.moves) {
            Survey::Settled(verdict) => return Ok(verdict),
            Survey::Listed { others_hold } => self.try_moves(game, first, others_hold, goal, meter),
        };
        self.moves.truncate(first);
        let verdict = verdict?;
        record(self.table.entry(key, meter.nodes() - nodes), verdict, goal.by_threats);
        Ok(verdict)
    }

    /// Tries the moves from index `first` on, until one succeeds for the side to move.
    fn try_moves(
        &mut self,
        game: &mut impl Game,
        first: usize,
        others_hold: u16,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Verdict, Spent> {
        let attacks = game.turn() == goal.attacker;
        let (mut longest_win, mut shortest_hold) = (0, others_hold);
        for index in first..self.moves.len() {
            match (self.try_move(game, self.moves[index], goal, meter)?, attacks) {
                (verdict @ Verdict::Wins(_), true) | (verdict @ Verdict::Holds(_), false) => {
                    return Ok(verdict);
                }
                (Verdict::Wins(moves), false) => longest_win = longest_win.max(moves),
                (Verdict::Holds(moves), true) => shortest_hold = shortest_hold.min(moves),
            }
        }
        Ok(if attacks { Verdict::Holds(shortest_hold) } else { Verdict::Wins(longest_win) })
    }
}

fn key(game: &impl Game, attacker: Player) -> u64 {
    game.key() ^ scramble(u64::MAX - attacker.index() as u64)
}

fn recall(entry: &Entry, goal: Goal) -> Option<Verdict> {
    let holds = if goal.by_threats { entry.holds.max(entry.holds_threats) } else { entry.holds };
    if (1..=goal.within).contains(&entry.wins) {
        Some(Verdict::Wins(entry.wins))
    } else {
        (holds >= goal.within).then_some(Verdict::Holds(holds))
    }
}

fn record(entry: &mut Entry, verdict: Verdict, by_threats: bool) {
    match verdict {
        Verdict::Wins(moves) if entry.wins == 0 || moves < entry.wins => entry.wins = moves,
        Verdict::Wins(_) => {}
        Verdict::Holds(moves) if by_threats => entry.holds_threats = entry.holds_threats.max(moves),
        Verdict::Holds(moves) => entry.holds = entry.holds.max(moves),
    }
}
