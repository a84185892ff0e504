//! The Fisher information of the players' strengths, and equations in it.

use std::iter::zip;
use std::mem::replace;

use approx_chol::Factor;
use approx_chol::input::Laplacian;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::encounter::{Encounter, gap};

/// The share of an equation's residual that may be left, if the factor measures it.
const TOLERANCE: f64 = 1e-3;

/// The same for the diagonal, in which a small residual can hide a large error.
const DIAGONAL_TOLERANCE: f64 = 1e-7;

/// If a solution takes more steps than this with the diagonal, the factor is quicker.
const DIAGONAL_STEPS: usize = 36;

/// The least weight of an encounter. With less, rounding could cut the graph in two.
const LEAST_WEIGHT: f64 = 1e-9;

thread_local! {
    /// Keeps the work of `approx_chol` on this thread. It would panic if it could start no other.
    static THIS_THREAD: Option<ThreadPool> =
        ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
}

/// The Laplacian matrix of the graph of encounters. It is kept as that graph, since among many
/// players most have not met.
pub struct Information {
    ends: [Vec<u32>; 2],
    weights: Vec<f64>,
    /// The weight of each player's encounters.
    pub diagonal: Vec<f64>,
    /// An approximate Cholesky factor (Kyng and Sachdeva, 2016), with which a solution takes few steps
    /// on a graph of any shape. Where the players are well mixed, the diagonal serves instead.
    factor: Option<Factor>,
}

impl Information {
    /// The information in `encounters` that connect all the players, who have these `strengths`.
    pub fn new(encounters: &[Encounter], strengths: &[f64]) -> Self {
        let ends = [0, 1].map(|side| encounters.iter().map(|it| it.players[side] as u32).collect());
        let weights =
            encounters.iter().map(|it| it.variance(strengths).max(LEAST_WEIGHT)).collect();
        let mut diagonal = vec![0.0; strengths.len()];
        for (encounter, weight) in zip(encounters, &weights) {
            encounter.players.into_iter().for_each(|player| diagonal[player] += weight);
        }
        let mut information = Self { ends, weights, diagonal, factor: None };
        if information.solve_within(DIAGONAL_STEPS, &information.luck(0)).is_none() {
            let Self { ends: [firsts, seconds], weights, .. } = &information;
            let matrix = Laplacian::weighted(strengths.len(), firsts, seconds, weights)
                .expect("an encounter has two players and a finite weight");
            let factor = THIS_THREAD.with(|_| approx_chol::factorize(matrix));
            information.factor = Some(factor.expect("a Laplacian has a factor"));
        }
        information
    }

    /// The two players of each encounter, and its weight.
    fn edges(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        let ends = zip(&self.ends[0], &self.ends[1]).map(|(&a, &b)| [a as usize, b as usize]);
        ends.zip(self.weights.iter().copied())
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let flows = self.edges().map(|(ends, weight)| (ends, weight * gap(vector, ends)));
        net_flows(vector.len(), flows)
    }

    /// A random surplus of points for each player, with this matrix as their covariance.
    pub fn luck(&self, seed: u64) -> Vec<f64> {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut sign = || f64::from(random.next_u32().cast_signed());
        let flows = self.edges().map(|(ends, weight)| (ends, weight.sqrt().copysign(sign())));
        net_flows(self.diagonal.len(), flows)
    }

    /// The pseudo-inverse times `vector`.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        self.solve_within(usize::MAX, vector).expect("conjugate gradients converge")
    }

    /// The same by at most so many `steps` of preconditioned conjugate gradients.
    fn solve_within(&self, steps: usize, vector: &[f64]) -> Option<Vec<f64>> {
        let guess = |rest: &[f64]| match &self.factor {
            Some(factor) => factor.solve(rest).expect("each player has a value"),
            None => zip(rest, &self.diagonal).map(|(value, weight)| value / weight).collect(),
        };
        let tolerance = if self.factor.is_some() { TOLERANCE } else { DIAGONAL_TOLERANCE };
        let (mut solution, mut residual) = (vec![0.0; vector.len()], centred(vector.into()));
        let mut direction = guess(&residual);
        let mut size = dot(&residual, &direction);
        let small = size.abs() * tolerance * tolerance;
        for _ in 0..steps {
            if size <= small {
                return Some(centred(solution));
            }
            let image = self.times(&direction);
            let length = size / dot(&direction, &image);
            add_scaled(&mut solution, length, &direction);
            add_scaled(&mut residual, -length, &image);
            // Rounding would leave a mean in it, which no step can remove.
            residual = centred(residual);
            let earlier_direction = replace(&mut direction, guess(&residual));
            let earlier_size = replace(&mut size, dot(&residual, &direction));
            add_scaled(&mut direction, size / earlier_size, &earlier_direction);
        }
        None
    }
}

/// What each of `count` players has, if each of the `flows` goes to a first player from a second.
pub fn net_flows(count: usize, flows: impl Iterator<Item = ([usize; 2], f64)>) -> Vec<f64> {
    let mut sums = vec![0.0; count];
    for ([first, second], flow) in flows {
        sums[first] += flow;
        sums[second] -= flow;
    }
    sums
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

pub fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

fn centred(mut vector: Vec<f64>) -> Vec<f64> {
    let mean = vector.iter().sum::<f64>() / vector.len() as f64;
    for value in &mut vector {
        *value -= mean;
    }
    vector
}
