//! The learned evaluation of flat boards, and the policy that orders their moves.
//!
//! Each pattern has a vector, and a player's *sums* add up those of its patterns on all squares,
//! less what they come to on the empty board. The evaluation is a linear part, plus one hidden
//! layer on both players' sums. The policy gives each move a logit from the two patterns on its
//! square, and from where it lies beside the last two moves.
//!
//! In renju the players have different games to play, so each has a network of its own.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::pattern::{PATTERNS, Pattern};
use super::shape::{SQUARES, STRIDE};
use crate::rules::flat::Rule;
use crate::search::estimate::weights;

pub(crate) const LANES: usize = 16;
pub(crate) const HIDDEN: usize = 32;

/// What stands for 1 in a pattern's vector, and so in a score, which is a logit of the chances.
pub(crate) const SCORE_ONE: i16 = 256;

/// What stands for 1 in the weights of the hidden layer, and in a logit of the policy.
pub(crate) const DENSE_ONE: i16 = 4096;
pub(crate) const LOGIT_ONE: i16 = 64;

/// The policy has a logit for each offset from a recent move of up to this along both axes.
const NEARBY: usize = 4;

/// The number of those offsets, counting mirror images once, plus one for all that are further
/// away.
pub(crate) const OFFSETS: usize = (NEARBY + 1) * (NEARBY + 2) / 2 + 1;

/// The differences between two squares' numbers are taken modulo this.
pub(super) const DIFFERENCES: usize = 2 * SQUARES;

/// Which of the [`OFFSETS`] a difference between two squares is.
pub(crate) fn offset(difference: usize) -> usize {
    let from_corner = (difference + NEARBY * (STRIDE + 1)) % DIFFERENCES;
    let [across, down] =
        [from_corner % STRIDE, from_corner / STRIDE].map(|far| far.abs_diff(NEARBY));
    let (longer, shorter) = (across.max(down), across.min(down));
    if longer > NEARBY { OFFSETS - 1 } else { longer * (longer + 1) / 2 + shorter }
}

pub(crate) type Sums = [i16; LANES];

/// The logits for one of two situations: with no threat to answer, and with one. Each pair is for
/// the mover, then for the other player.
pub(super) struct Policy {
    pub(super) patterns: [[i16; Pattern::BOUND]; 2],
    pub(super) differences: [[i16; DIFFERENCES]; 2],
}

pub(crate) struct Network {
    pub(super) vectors: Box<[Sums; Pattern::BOUND]>,
    pub(super) policies: Box<[Policy; 2]>,
    /// For each input its weights into the hidden units, then their biases, then their weights out.
    dense: [[f32; HIDDEN]; 2 * LANES + 2],
}

impl Network {
    /// The networks in a file: one for both players, or X's and then O's.
    pub(crate) fn all_in(bytes: &[u8]) -> Vec<Self> {
        let mut reader = weights::Reader(bytes);
        std::iter::from_fn(|| (!reader.0.is_empty()).then(|| Self::read(&mut reader))).collect()
    }

    /// X's and O's, among [all in](Self::all_in) a file.
    pub(crate) fn of_players(all: &[Self]) -> [&Self; 2] {
        [&all[0], &all[all.len() - 1]]
    }

    fn read(reader: &mut weights::Reader<'_>) -> Self {
        let zeros = vec![[0; LANES]; Pattern::BOUND];
        let mut vectors: Box<[_; _]> = zeros.try_into().expect("it has that length");
        vectors[..PATTERNS].fill_with(|| reader.array());
        let policies = std::array::from_fn(|_| {
            let mut patterns = [[0; _]; 2];
            for logits in &mut patterns {
                logits[..PATTERNS].copy_from_slice(&reader.array::<PATTERNS>());
            }
            let offsets = [(); 2].map(|()| reader.array::<OFFSETS>());
            let differences =
                offsets.map(|logits| std::array::from_fn(|each| logits[offset(each)]));
            Policy { patterns, differences }
        });
        let real = |weight| f32::from(weight) / f32::from(DENSE_ONE);
        let dense = std::array::from_fn(|_| reader.array().map(real));
        Self { vectors, policies: policies.into(), dense }
    }

    /// The networks of X and O under `rule`.
    pub(super) fn trained(rule: Rule) -> [&'static Self; 2] {
        static FLAT: LazyLock<Vec<Network>> = LazyLock::new(|| Network::all_in(weights::FLAT));
        static RENJU: LazyLock<Vec<Network>> = LazyLock::new(|| Network::all_in(weights::RENJU));
        static CARO: LazyLock<Vec<Network>> = LazyLock::new(|| Network::all_in(weights::CARO));
        Self::of_players(match rule {
            Rule::Freestyle | Rule::Exact => &FLAT,
            Rule::Renju => &RENJU,
            Rule::Caro => &CARO,
        })
    }

    /// The linear part of the mover's score. It is trained to be an evaluation on its own too.
    pub(super) fn linear(own: &Sums, other: &Sums) -> i32 {
        own[0].wrapping_add(other[1]).into()
    }

    /// The mover's score.
    pub(super) fn evaluate(&self, own: &Sums, other: &Sums) -> i32 {
        Self::linear(own, other) + hidden_layer(&self.dense, [own, other]) as i32
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn hidden_layer(dense: &[[f32; HIDDEN]; 2 * LANES + 2], inputs: [&Sums; 2]) -> f32 {
    let [weights @ .., biases, outputs] = dense;
    let mut units = *biases;
    for unit in &mut units {
        *unit *= f32::from(SCORE_ONE);
    }
    for (sums, weights) in inputs.into_iter().zip(weights.as_chunks::<LANES>().0) {
        for (&sum, weights) in sums.iter().zip(weights) {
            for (unit, weight) in units.iter_mut().zip(weights) {
                *unit += f32::from(sum) * weight;
            }
        }
    }
    // Eight running totals fit one vector register.
    let mut totals = [0.0; 8];
    for (units, outputs) in units.as_chunks::<8>().0.iter().zip(outputs.as_chunks::<8>().0) {
        for ((total, &unit), output) in totals.iter_mut().zip(units).zip(outputs) {
            *total += if unit > 0.0 { unit } else { 0.0 } * output;
        }
    }
    totals.iter().sum()
}
