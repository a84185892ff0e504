//! What alpha-beta learns as it goes: which moves cause cutoffs, and where the evaluation is wrong.

use super::board::Board;
use super::shape::SQUARES;
use crate::search::moves::Move;
use crate::search::parameters::alpha_beta::{PLY, Tuning};

/// What an entry tends to, if it only ever rises.
pub(super) const FULL: i32 = 1 << 10;

/// The most that an entry changes at once.
const MAX_CHANGE: i32 = FULL / 4;

/// The largest error of the evaluation that counts in full, and the greatest depth that adds to its
/// weight.
const MAX_ERROR: i32 = 400;
const MAX_ERROR_DEPTH: i32 = 8 * PLY;

/// An entry for each player and square.
type Table = [[i16; SQUARES]; 2];

#[derive(Debug)]
pub(super) struct History {
    /// For each number of marks, the last move that caused a cutoff there.
    killers: [Move; SQUARES],
    /// How often a move caused a cutoff: with no open three to answer, and with one.
    successes: [Table; 2],
    /// Correction history: by how much the search's score was above the evaluation, by the last move
    /// and by a hash of the last two.
    errors: [Table; 2],
}

impl History {
    pub(super) fn new() -> Self {
        Self { killers: [Move::MAX; _], successes: [[[0; _]; _]; _], errors: [[[0; _]; _]; _] }
    }

    pub(super) fn killer(&self, board: &Board<'_>) -> Move {
        self.killers[usize::from(board.marks())]
    }

    /// How well each move has done in positions like this one.
    #[inline]
    pub(super) fn successes(&self, board: &Board<'_>) -> impl Fn(Move) -> i32 {
        let entries = &self.successes[usize::from(board.is_threatened())][board.turn().index()];
        |mv| entries[usize::from(mv) % SQUARES].into()
    }

    /// Notes that `best` caused a cutoff, and that the `failed` moves did not.
    pub(super) fn reward(
        &mut self,
        board: &Board<'_>,
        tuning: &Tuning,
        failed: impl Iterator<Item = Move>,
        best: Move,
        depth: i32,
    ) {
        let entries = &mut self.successes[usize::from(board.is_threatened())][board.turn().index()];
        let bonus = (2 * depth).clamp(PLY, MAX_CHANGE);
        for mv in failed {
            nudge(&mut entries[usize::from(mv)], -bonus * tuning.history_malus / 16);
        }
        nudge(&mut entries[usize::from(best)], bonus);
        self.killers[usize::from(board.marks())] = best;
    }

    /// What to add to the evaluation.
    #[inline]
    pub(super) fn correction(&self, board: &Board<'_>, tuning: &Tuning) -> i32 {
        let (own, keys) = (board.turn().index(), error_keys(board));
        let error = |table: usize| i32::from(self.errors[table][own][keys[table]]);
        (error(0) * tuning.move_correction + error(1) * tuning.pair_correction) / 256
    }

    /// Notes that a search to `depth` gave a score that is `error` above the evaluation.
    pub(super) fn correct(&mut self, board: &Board<'_>, error: i32, depth: i32) {
        let weighted = error.clamp(-MAX_ERROR, MAX_ERROR) * depth.clamp(PLY / 2, MAX_ERROR_DEPTH);
        let change = (weighted / MAX_ERROR_DEPTH).clamp(-MAX_CHANGE, MAX_CHANGE);
        for (table, key) in self.errors.iter_mut().zip(error_keys(board)) {
            nudge(&mut table[board.turn().index()][key], change);
        }
    }
}

#[inline]
fn error_keys(board: &Board<'_>) -> [usize; 2] {
    let [last, before] = board.recent().map(|mv| mv.map_or(SQUARES - 1, usize::from));
    [last, 37 * last + 613 * before + last * before / 8].map(|key| key % SQUARES)
}

/// Adds a `change` to an entry, less of it the nearer the entry is to being full.
fn nudge(entry: &mut i16, change: i32) {
    *entry += (change - i32::from(*entry) * change.abs() / FULL) as i16;
}
