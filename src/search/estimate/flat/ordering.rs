//! The order in which alpha-beta tries moves, and how much it reduces the late ones.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};
use fearless_simd_macros::simd;

use super::board::Board;
use super::history::{FULL, History};
use super::network::LOGIT_ONE;
use crate::search::moves::Move;
use crate::search::parameters::alpha_beta::Tuning;

/// A logit that puts a move before all others.
const FIRST: i32 = i16::MAX as i32;

/// How many moves are compared at once.
const LANES: usize = 8;

/// The moves of every position on the present line, each with its logit in the high 16 bits. Each
/// position's are followed by padding, and then by those that have been tried.
pub(super) type Stack = Vec<i32>;

/// Hands out the moves of one position, the likeliest first. Few are ever tried, so it is quicker
/// to look for each than to sort them all.
pub(super) struct Picker {
    /// Where its moves are on the stack.
    moves: Range<usize>,
    /// The highest logit.
    top: i32,
    /// The move that was handed out last, with its logit.
    last: i32,
}

impl Picker {
    /// Lists the moves. They are the `given` ones if there are any, and the `hint` comes first.
    pub(super) fn new(
        stack: &mut Stack,
        board: &Board<'_>,
        (history, tuning): (&History, &Tuning),
        given: Option<&[Move]>,
        hint: Option<Move>,
    ) -> Self {
        let (first, logit_of, mut top) = (stack.len(), board.logits(), -FIRST);
        match given {
            Some(given) => stack.extend(given.iter().copied().map(i32::from)),
            None => board.list_candidates(stack),
        }
        let (killer, successes, hint) =
            (history.killer(board), history.successes(board), hint.unwrap_or(Move::MAX));
        let &Tuning { history_bonus, killer_bonus, .. } = tuning;
        for rated in &mut stack[first..] {
            let mv = rated.cast_unsigned() as Move;
            let past = (successes(mv) * history_bonus) >> FULL.ilog2();
            let logit = logit_of(mv) + past + if mv == killer { killer_bonus } else { 0 };
            top = top.max(logit);
            *rated |= if mv == hint { FIRST } else { logit } << 16;
        }
        let moves = first..stack.len();
        stack.extend([i32::MIN; LANES]);
        Self { moves, top, last: i32::MAX }
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// The likeliest move that is left, and how far its logit is below the highest.
    pub(super) fn next(&mut self, stack: &Stack) -> (Move, i32) {
        let moves = &stack[self.moves.start..][..self.len().next_multiple_of(LANES)];
        self.last = dispatch!(Level::new(), simd => highest_below(simd, moves, self.last));
        (self.last.cast_unsigned() as Move, self.top - (self.last >> 16))
    }

    /// Notes that the last move caused no cutoff.
    pub(super) fn fail(&self, stack: &mut Stack) {
        stack.push(self.last);
    }

    pub(super) fn failed(&self, stack: &Stack) -> impl Iterator<Item = Move> {
        stack[self.moves.end + LANES..].iter().map(|rated| rated.cast_unsigned() as Move)
    }
}

#[simd]
fn highest_below<S: Simd>(simd: S, numbers: &[i32], ceiling: i32) -> i32 {
    let mut highest = i32x8::splat(simd, i32::MIN);
    for numbers in numbers.as_chunks::<LANES>().0 {
        let numbers = i32x8::load_array_ref(simd, numbers);
        highest = numbers.simd_lt(ceiling).select(highest.max(numbers), highest);
    }
    highest.reduce_max()
}

/// By how much to reduce the move with this `rank`, whose logit is `gap` below the highest.
pub(super) fn reduction(tuning: &Tuning, rank: usize, gap: i32) -> i32 {
    // The logarithm of 1 more than the rank, in halves.
    let lateness = ((rank + 1) * (rank + 1)).ilog2().cast_signed();
    tuning.gap_reduction * gap.max(0) / i32::from(LOGIT_ONE) + tuning.rank_reduction * lateness / 2
}
