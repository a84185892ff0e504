//! The variance of each player's strength: the diagonal of the information's pseudo-inverse.
//!
//! One exact variance takes one equation. For many players they are estimated from random errors
//! of the fit instead, which take one equation each and serve all the players at once.

use std::iter::zip;

use super::information::{Information, add_scaled, dot};
use crate::jobs;

/// The most players for whom no variance is estimated.
const EXACT_PLAYERS: usize = 1000;

/// An estimate is taken if so many standard errors ...
const STANDARD_ERRORS: f64 = 5.0;

/// ... are at most this share of it. That keeps its root within a twentieth.
const MARGIN: f64 = 0.09;

/// How many samples are drawn at a time.
const BATCH: u64 = 32;

pub fn variances(information: &Information) -> Vec<f64> {
    let count = information.diagonal.len();
    let estimates = if count > EXACT_PLAYERS { estimates(information) } else { vec![None; count] };
    let players: Vec<_> = estimates.into_iter().enumerate().collect();
    jobs::map(&players, jobs::cores(), |&(player, estimate)| {
        estimate.unwrap_or_else(|| exact(information, player))
    })
}

fn exact(information: &Information, player: usize) -> f64 {
    let mut unit = vec![0.0; information.diagonal.len()];
    unit[player] = 1.0;
    information.solve(&unit)[player]
}

/// The estimates that are sure, once it is cheaper to solve for the others than to sample on.
///
/// Two parts of a variance are known exactly, and only the rest is sampled. One is a player's own
/// error, if its opponents had none. The other is the error in some directions, in which many players
/// are far off together.
fn estimates(information: &Information) -> Vec<Option<f64>> {
    let count = information.diagonal.len();
    let own = |weight: &f64| (1.0 - 2.0 / count as f64) / weight;
    let (mut known, mut directions) =
        (information.diagonal.iter().map(own).collect::<Vec<_>>(), vec![]);
    let without = |errors, directions: &[Vec<f64>]| uncorrelated(information, errors, directions);
    // To solve again brings out the large errors. Their rounding is large too, so it takes two passes.
    for large in batch(information, 0, |errors| information.solve(&errors)) {
        let mut direction = without(without(large, &directions), &directions);
        let deviations = dot(&direction, &information.times(&direction)).sqrt();
        for value in &mut direction {
            *value /= deviations;
        }
        add_scaled(&mut known, 1.0, &squared_errors_of_opponents(information, &direction));
        directions.push(direction);
    }
    let rest = |errors| squared_errors_of_opponents(information, &without(errors, &directions));
    let (mut sums, mut samples) = (vec![0.0; count], 0);
    loop {
        samples += BATCH;
        for sample in batch(information, samples, rest) {
            add_scaled(&mut sums, 1.0, &sample);
        }
        let doubt = (STANDARD_ERRORS * (2.0 / samples as f64).sqrt()).exp_m1();
        let estimate = |(known, sum): (&f64, &f64)| {
            let rest = sum / samples as f64;
            Some(known + rest).filter(|variance| rest * doubt <= MARGIN * variance)
        };
        let estimates: Vec<_> = zip(&known, &sums).map(estimate).collect();
        if estimates.iter().filter(|estimate| estimate.is_none()).count() as u64 <= samples {
            return estimates;
        }
    }
}

/// What `finish` makes of the random errors of the fit, with the seeds from the `first` on.
fn batch(
    information: &Information,
    first: u64,
    finish: impl Fn(Vec<f64>) -> Vec<f64> + Sync,
) -> Vec<Vec<f64>> {
    let seeds: Vec<_> = (first..first + BATCH).collect();
    jobs::map(&seeds, jobs::cores(), |&seed| finish(information.solve(&information.luck(seed))))
}

/// The part of the `errors` that is uncorrelated with the `directions`. Those are uncorrelated with
/// each other, and one standard deviation long.
fn uncorrelated(
    information: &Information,
    mut errors: Vec<f64>,
    directions: &[Vec<f64>],
) -> Vec<f64> {
    let image = information.times(&errors);
    for direction in directions {
        add_scaled(&mut errors, -dot(direction, &image), direction);
    }
    errors
}

/// For each player, the square of the weighted mean of its opponents' `errors`.
fn squared_errors_of_opponents(information: &Information, errors: &[f64]) -> Vec<f64> {
    let own = zip(information.times(errors), &information.diagonal);
    zip(errors, own).map(|(error, (flow, weight))| (error - flow / weight).powi(2)).collect()
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::{Rng as _, SeedableRng};

    use super::super::encounter::Encounter;
    use super::*;

    #[test]
    fn estimates_are_within_a_twentieth_on_graphs_of_every_shape() {
        const COUNT: usize = 3000;
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        // Each player meets so many of those that are up to so far before it.
        for (opponents, reach) in [(1, 1), (4, 10), (2, 100), (1, COUNT), (2, COUNT), (9, COUNT)] {
            let encounter = |player: usize| Encounter {
                players: [player, player - 1 - below(reach.min(player))],
                points: [1.0, [1.0, 3.0, 50.0][below(3)]],
            };
            let players = (1..COUNT).flat_map(|player| [player].repeat(opponents));
            let encounters: Vec<_> = players.map(encounter).collect();
            let information = Information::new(&encounters, &vec![0.0; COUNT]);
            let estimates = estimates(&information).into_iter().enumerate();
            let ratios: Vec<_> = estimates
                .filter_map(|(player, it)| Some((it? / exact(&information, player)).sqrt()))
                .collect();
            assert!(ratios.len() > COUNT / 3, "{opponents} {reach}: {}", ratios.len());
            assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.05), "{opponents} {reach}");
        }
    }
}
