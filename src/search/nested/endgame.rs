//! A nested position as the prover needs it.

use std::cmp::Reverse;

use super::packed::{Packed, child, parent, split};
use crate::rng::splitmix64;
use crate::rules::nested::nine;
use crate::rules::{Outcome, Player};
use crate::search::Move;
use crate::search::prover::{Game, Generated, Goal, UNLIMITED, Verdict};

/// More marks than any board needs. Three of these still fit a byte.
const IMPOSSIBLE: u8 = 80;

#[derive(Clone, Copy)]
struct Frame<const BOARDS: usize> {
    packed: Packed<BOARDS>,
    /// For each player and board, the fewest marks that could win it.
    needs: [[u8; BOARDS]; 2],
}

impl<const BOARDS: usize> Frame<BOARDS> {
    /// Works out the needs of `board` from those of the boards in it.
    fn assess(&mut self, board: usize) {
        let Self { packed, needs } = self;
        for (taken, needs) in packed.taken.iter().zip(needs) {
            let squares: [u8; 9] = std::array::from_fn(|step| {
                if taken[board] >> step & 1 != 0 {
                    0
                } else if packed.open[board] >> step & 1 == 0 {
                    IMPOSSIBLE
                } else {
                    needs.get(child(board, step)).copied().unwrap_or(1)
                }
            });
            let lines = nine::LINES.map(|line| line.map(|step| squares[step]).iter().sum::<u8>());
            needs[board] = lines.into_iter().fold(IMPOSSIBLE, u8::min);
        }
    }
}

/// A position, and those before it on the line that is being searched.
pub(super) struct Endgame<const BOARDS: usize> {
    now: Frame<BOARDS>,
    earlier: Vec<Frame<BOARDS>>,
}

impl<const BOARDS: usize> Endgame<BOARDS> {
    pub(super) fn new(packed: Packed<BOARDS>) -> Self {
        let mut now = Frame { packed, needs: [[0; BOARDS]; 2] };
        (0..BOARDS).rev().for_each(|board| now.assess(board));
        Self { now, earlier: Vec::new() }
    }
}

impl<const BOARDS: usize> Game for Endgame<BOARDS> {
    fn turn(&self) -> Player {
        self.now.packed.turn
    }

    fn is_over(&self) -> bool {
        self.now.packed.outcome.is_some()
    }

    /// The marks in decided boards are left out, since they no longer matter.
    fn key(&self) -> u64 {
        let Packed { taken: [x, o], open, target, turn, .. } = &self.now.packed;
        let boards = (0..BOARDS).filter(|&board| open[board] != 0).map(|board| {
            [x[board], o[board], open[board]]
                .into_iter()
                .fold(board as u64, |all, set| all << 16 | u64::from(set))
        });
        // The low 16 bits of a board's number are never 0, so none equals that of target and turn.
        boards
            .chain([((2 * target + turn.index()) << 16) as u64])
            .map(splitmix64)
            .fold(0, u64::wrapping_add)
    }

    fn play(&mut self, next: Move) {
        self.earlier.push(self.now);
        self.now.packed.play(next);
        let outwards = std::iter::successors(Some(split(next)), |&(board, _)| parent(board));
        outwards.for_each(|(board, _)| self.now.assess(board));
    }

    fn undo(&mut self) {
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        let (packed, first) = (&self.now.packed, moves.len());
        moves.extend(packed.legal_moves());
        moves[first..].sort_by_cached_key(|&next| Reverse(packed.prior(next)));
    }

    fn static_bound(&self, goal: Goal) -> Option<Verdict> {
        let Frame { packed, needs } = &self.now;
        let (attacks, need) = (packed.turn == goal.attacker, needs[goal.attacker.index()][0]);
        let moves_left = u16::midpoint(packed.playable[0], attacks.into());
        if packed.outcome == Some(Outcome::Won(goal.attacker)) {
            Some(Verdict::Wins(0))
        } else if packed.outcome.is_some() || need == IMPOSSIBLE || u16::from(need) > moves_left {
            Some(Verdict::NoWin(UNLIMITED))
        } else if packed.winning_move().is_some() {
            Some(if attacks { goal.shortest_is(1) } else { Verdict::NoWin(UNLIMITED) })
        } else {
            let fewest = u16::from(need).max(1 + u16::from(attacks));
            (fewest > goal.within).then(|| Verdict::NoWin(fewest - 1))
        }
    }

    fn generate_moves(&self, _: Goal, moves: &mut Vec<Move>) -> Generated {
        self.list_moves(moves);
        Generated::COMPLETE
    }
}
