//! The learned evaluation of `ultimate` and `codingame` at depth 2: an efficiently updatable neural
//! network (NNUE) with one hidden layer, in 16-bit integers.
//!
//! The hidden units clip their sums, then square them. Each board that a player can be sent to, and
//! the free move, has output weights of its own.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::features::{BOARD_FEATURES, FEATURES};
use crate::rules::bits;
use crate::rules::nested::{Playable, Rules};
use crate::search::estimate::weights;
use crate::search::moves::Move;
use crate::search::nested::{Packed, split};

pub(crate) const HIDDEN: usize = 256;

/// The number of sets of output weights.
pub(crate) const HEADS: usize = 10;

/// What stands for 1 in a hidden unit, and in an output weight.
pub(crate) const HIDDEN_ONE: i16 = 255;
pub(crate) const OUTPUT_ONE: i16 = 256;

/// A weight, or a sum of weights, for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// A row for each feature, then one for each head.
pub(crate) struct Network(Vec<Row>);

impl Network {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let mut reader = weights::Reader(bytes);
        Self((0..FEATURES + HEADS).map(|_| Row(reader.array())).collect())
    }

    /// The network that was trained for this game, if there is one.
    pub(crate) fn trained(rules: Rules, depth: usize) -> Option<&'static Self> {
        static ULTIMATE: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(weights::ULTIMATE));
        static CODINGAME: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(weights::CODINGAME));
        let Rules { playable, sends, breaks_ties } = rules;
        let closes = playable == Playable::Undecided;
        (closes && sends && depth == 2).then(|| if breaks_ties { &*CODINGAME } else { &*ULTIMATE })
    }
}

/// The score from 0 to 1 for a network's output, by a sigmoid that is exact on every platform.
pub(crate) fn squash(output: f32) -> f32 {
    0.5 + 0.5 * output / (1.0 + output * output).sqrt()
}

/// The sum of the rows of some boards' features.
#[derive(Clone, Copy)]
struct Accumulator {
    sum: Row,
    features: [u64; 9],
}

/// Evaluates the children of one position after another, by what changes between them.
pub(super) struct Evaluator<'a> {
    network: &'a Network,
    /// For each player, the position that was prepared last with that player to reply.
    accumulators: [Accumulator; 2],
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Self { network, accumulators: [Accumulator { sum: Row([0; _]), features: [0; _] }; 2] }
    }

    /// Gets ready to score the positions that follow from `parent`.
    pub(super) fn prepare<const BOARDS: usize>(&mut self, parent: &Packed<BOARDS>) {
        let player = parent.turn.other();
        let features: [_; 9] = std::array::from_fn(|step| parent.board_features(step, player));
        update(self.network, &mut self.accumulators[player.index()], &features);
    }

    /// The score of the side to move in `packed`, to which `last` has led from the prepared
    /// position.
    #[inline]
    pub(super) fn score<const BOARDS: usize>(&self, packed: &Packed<BOARDS>, last: Move) -> f32 {
        let (parent, board) = (&self.accumulators[packed.turn.index()], split(last).0);
        let features = |step| packed.board_features(step, packed.turn);
        let (target, head) = (packed.target_feature(), packed.target);
        // A board that is won can make others decide the game.
        let output = if packed.open[board] == 0 {
            output(self.network, parent, 0, &std::array::from_fn::<_, 9, _>(features), target, head)
        } else {
            output(self.network, parent, board - 1, &[features(board - 1)], target, head)
        };
        squash(output as f32 / (f32::from(HIDDEN_ONE).powi(2) * f32::from(OUTPUT_ONE)))
    }
}

/// Adds and takes away the rows of the features that differ between `old` and `new`, for the boards
/// from the one at `first` on.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
fn apply(network: &Network, sum: &mut Row, first: usize, old: &[u64; 9], new: &[u64]) {
    for (step, (&old, &new)) in (first..).zip(old[first..].iter().zip(new)) {
        let row = |bit: usize| &network.0[step * BOARD_FEATURES + bit].0;
        for added in bits::members(new & !old).map(row) {
            sum.0.iter_mut().zip(added).for_each(|(sum, &term)| *sum = sum.wrapping_add(term));
        }
        for removed in bits::members(old & !new).map(row) {
            sum.0.iter_mut().zip(removed).for_each(|(sum, &term)| *sum = sum.wrapping_sub(term));
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
fn update(network: &Network, accumulator: &mut Accumulator, features: &[u64; 9]) {
    let mut sum = accumulator.sum;
    apply(network, &mut sum, 0, &accumulator.features, features);
    *accumulator = Accumulator { sum, features: *features };
}

/// The network's output where the boards from `first` on have `features` in place of the parent's.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn output(
    network: &Network,
    parent: &Accumulator,
    first: usize,
    features: &[u64],
    target: usize,
    head: usize,
) -> i32 {
    let mut sum = Row([0; _]);
    for ((sum, &boards), &target) in sum.0.iter_mut().zip(&parent.sum.0).zip(&network.0[target].0) {
        *sum = boards.wrapping_add(target);
    }
    apply(network, &mut sum, first, &parent.features, features);
    // An output weight is under 128, so the first product fits 16 bits.
    let mut output = 0_i32;
    for (&sum, &weight) in sum.0.iter().zip(&network.0[FEATURES + head].0) {
        let unit = sum.clamp(0, HIDDEN_ONE);
        output = output.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
    }
    output
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// The network's formula, with nothing kept from earlier positions.
    fn from_scratch(network: &Network, packed: &Packed<10>) -> f32 {
        let of_board = |step| {
            bits::members(packed.board_features(step, packed.turn))
                .map(move |bit| step * BOARD_FEATURES + bit)
        };
        let features: Vec<_> = (0..9).flat_map(of_board).chain([packed.target_feature()]).collect();
        let term = |unit: usize| {
            let sum: f32 =
                features.iter().map(|&feature| f32::from(network.0[feature].0[unit])).sum();
            let weight =
                f32::from(network.0[FEATURES + packed.target].0[unit]) / f32::from(OUTPUT_ONE);
            (sum / f32::from(HIDDEN_ONE)).clamp(0.0, 1.0).powi(2) * weight
        };
        squash((0..HIDDEN).map(term).sum())
    }

    #[test]
    fn updates_give_what_a_fresh_evaluation_does() {
        let rng = &mut Rng::new(1);
        for rules in [Rules::ULTIMATE, Rules::CODINGAME].repeat(5) {
            let network = Network::trained(rules, 2).unwrap();
            let (mut evaluator, mut packed) = (Evaluator::new(network), Packed::<10>::new(rules));
            while packed.outcome.is_none() {
                evaluator.prepare(&packed);
                let mv = packed.random_move(rng);
                packed.play(mv);
                let error = evaluator.score(&packed, mv) - from_scratch(network, &packed);
                assert!(error.abs() < 1e-4);
            }
        }
    }
}
