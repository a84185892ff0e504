//! The order in which alpha-beta tries moves, and how much it reduces the late ones.

use std::ops::Range;

use multiversion::multiversion;

use super::board::Board;
use super::network::LOGIT_ONE;
use super::shape::SQUARES;
use crate::search::moves::Move;
use crate::search::parameters::alpha_beta::{
    DEPTH_REDUCTION, GAP_REDUCTION, HISTORY_BONUS, KILLER_BONUS, PLY, RANK_REDUCTION,
};

/// What a history score tends to, if a move is always the best.
const FULL_HISTORY: i32 = 1 << 10;

/// A logit that puts a move before all others.
const FIRST: i32 = i16::MAX as i32;

pub(super) struct MoveOrder {
    /// The moves of every position on the present line, each with its logit in the high 16 bits.
    pub(super) moves: Vec<i32>,
    /// For each number of marks, the last move that caused a cutoff there.
    killers: Vec<Move>,
    /// For each square and player, how often a move there was the best.
    history: [[i16; 2]; SQUARES],
}

impl MoveOrder {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new(), killers: vec![Move::MAX; SQUARES], history: [[0; 2]; SQUARES] }
    }

    /// Appends the moves with their logits, and returns the highest logit. They are the `given`
    /// ones if there are any, and the `hint` comes before all others.
    pub(super) fn list(
        &mut self,
        board: &Board<'_>,
        given: Option<&[Move]>,
        hint: Option<Move>,
    ) -> i32 {
        let Self { moves, killers, history } = self;
        let (killer, own) = (killers[usize::from(board.marks())], board.turn().index());
        let (first, logit_of, mut top) = (moves.len(), board.logits(), -FIRST);
        match given {
            Some(given) => moves.extend(given.iter().copied().map(i32::from)),
            None => board.list_candidates(moves),
        }
        for rated in &mut moves[first..] {
            let mv = rated.cast_unsigned() as Move;
            let past = (i32::from(history[usize::from(mv) % SQUARES][own]) * HISTORY_BONUS)
                >> FULL_HISTORY.ilog2();
            let logit = logit_of(mv) + past + if mv == killer { KILLER_BONUS } else { 0 };
            top = top.max(logit);
            *rated |= if Some(mv) == hint { FIRST } else { logit } << 16;
        }
        top
    }

    /// Swaps the likeliest of the remaining moves into place `index`, and returns it with its
    /// logit. Few moves are ever tried, so this is quicker than sorting.
    pub(super) fn take_likeliest(&mut self, index: usize) -> (Move, i32) {
        let moves = &mut self.moves[index..];
        let best = bring_highest_forward(moves);
        (best.cast_unsigned() as Move, best >> 16)
    }

    /// Notes that `best` caused a cutoff, and that the moves at `failed` did not.
    pub(super) fn reward(
        &mut self,
        board: &Board<'_>,
        failed: Range<usize>,
        best: Move,
        depth: i32,
    ) {
        let (own, bonus) = (board.turn().index(), (2 * depth).clamp(PLY, FULL_HISTORY / 4));
        let failed =
            self.moves[failed].iter().map(|&rated| (rated.cast_unsigned() as Move, -bonus));
        for (mv, change) in failed.chain([(best, bonus)]) {
            let history = &mut self.history[usize::from(mv)][own];
            *history += (change - i32::from(*history) * bonus / FULL_HISTORY) as i16;
        }
        self.killers[usize::from(board.marks())] = best;
    }
}

/// Swaps the highest of `numbers`, which must all differ, with the first, and returns it.
#[multiversion(targets("x86_64+avx2"))]
fn bring_highest_forward(numbers: &mut [i32]) -> i32 {
    let (first, highest) =
        (numbers[0], numbers.iter().fold(i32::MIN, |best, &number| best.max(number)));
    for number in numbers.iter_mut() {
        *number = if *number == highest { first } else { *number };
    }
    numbers[0] = highest;
    highest
}

/// By how much to reduce the move with this `rank`, whose logit is `gap` below the highest.
pub(super) fn reduction(depth: i32, rank: u32, gap: i32) -> i32 {
    // The logarithm of 1 more than the rank, in halves.
    let lateness = ((rank + 1) * (rank + 1)).ilog2().cast_signed();
    let unlikelihood =
        GAP_REDUCTION * gap.max(0) / i32::from(LOGIT_ONE) + RANK_REDUCTION * lateness / 2;
    unlikelihood + unlikelihood * depth.max(0) * DEPTH_REDUCTION / (100 * PLY)
}
