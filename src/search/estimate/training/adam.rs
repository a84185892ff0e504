//! Weights with their gradients, and the Adam optimiser with decoupled weight decay.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::rng::Rng;

/// How much of the running means of the gradient and of its square each step keeps.
const MOMENTUM: [f32; 2] = [0.9, 0.995];

const EPSILON: f32 = 1e-7;

/// Rows of `N` weights.
pub(super) struct Tensor<const N: usize> {
    pub(super) weights: Vec<[f32; N]>,
    pub(super) gradient: Vec<[f32; N]>,
    moments: [Vec<[f32; N]>; 2],
    /// Adam's bias correction: what the running means would be by now if every gradient were 1.
    warmth: [f32; 2],
}

impl<const N: usize> Tensor<N> {
    /// Weights drawn evenly from `-spread` to `spread`.
    pub(super) fn random(rows: usize, spread: f32, rng: &mut Rng) -> Self {
        let mut draw = |_| spread * (rng.below(2001) as f32 / 1000.0 - 1.0);
        let zeros = || vec![[0.0; N]; rows];
        let weights = (0..rows).map(|_| std::array::from_fn(&mut draw)).collect();
        Self { weights, gradient: zeros(), moments: [zeros(), zeros()], warmth: [0.0; 2] }
    }

    /// Moves the weights against the gradient, keeps them within `limit`, and clears the gradient.
    pub(super) fn step(&mut self, rate: f32, decay: f32, limit: f32) {
        self.warmth =
            [0, 1].map(|index| MOMENTUM[index] * self.warmth[index] + 1.0 - MOMENTUM[index]);
        let Self { weights, gradient, moments: [mean, square], warmth } = self;
        let all = [weights, gradient, mean, square].map(|rows| rows.as_flattened_mut());
        let (rate, shrink) = (rate * warmth[1].sqrt() / warmth[0], 1.0 - rate * decay);
        dispatch!(Level::new(), simd => update(simd, all, rate, shrink, limit));
    }
}

#[simd]
fn update<S: Simd>(_: S, all: [&mut [f32]; 4], rate: f32, shrink: f32, limit: f32) {
    let [weights, gradient, mean, square] = all;
    for (((weight, gradient), mean), square) in
        weights.iter_mut().zip(gradient).zip(mean).zip(square)
    {
        // The tiny terms keep idle weights' means from becoming subnormal, which is very slow.
        *mean = MOMENTUM[0] * *mean + (1.0 - MOMENTUM[0]) * *gradient + 1e-20;
        *square = MOMENTUM[1] * *square + (1.0 - MOMENTUM[1]) * *gradient * *gradient + 1e-20;
        *weight =
            (shrink * *weight - rate * *mean / (square.sqrt() + EPSILON)).clamp(-limit, limit);
        *gradient = 0.0;
    }
}

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
pub(super) fn add_scaled(sum: &mut [f32], factor: f32, row: &[f32]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
}

/// The dot product, summed in eight lanes so that it can be vectorised.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    lanes.iter().sum()
}
