//! Ratings for any number of players: the Bradley–Terry model, fitted by maximum likelihood, with a
//! draw as half a win.

use std::f64::consts::LN_10;

use super::elo::Z_95;
use crate::system::jobs;

/// The Elo in one unit of strength, which is the natural logarithm of the odds.
const ELO: f64 = 400.0 / LN_10;

/// The fit ends with a step in strength that is smaller than this.
const PRECISION: f64 = 1e-8;

/// All the games between two players, who are given by their numbers.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub players: [usize; 2],
    pub points: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// How many players it has taken points from, itself or through others, less how many have so
    /// taken points from it. This ranks the players between whom there is no finite gap.
    pub dominance: isize,
    /// Its Elo above the mean of the rated players, and half the 95% interval of that.
    pub elo: Option<(f64, f64)>,
}

/// Rates `count` players.
///
/// The gap between two is finite only if each has taken points from the other, itself or through
/// others. So only one group of such players can share a scale, and the largest is rated.
pub fn rate(count: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let [beaten, beaten_by] = [0, 1].map(|side| arrows(count, encounters, side));
    let (mut ratings, mut groups) = (vec![None; count], Vec::new());
    for player in 0..count {
        if ratings[player].is_none() {
            let [below, above] = [&beaten, &beaten_by].map(|arrows| reach(arrows, player));
            let group: Vec<_> = (0..count).filter(|&other| below[other] && above[other]).collect();
            let size = |set: &[bool]| set.iter().map(|&is_in| isize::from(is_in)).sum::<isize>();
            let rating = Rating { dominance: size(&below) - size(&above), elo: None };
            for &member in &group {
                ratings[member] = Some(rating);
            }
            groups.push(group);
        }
    }
    let mut ratings: Vec<_> = ratings.into_iter().flatten().collect();
    groups.sort_by_key(Vec::len);
    if let [.., largest] = &groups[..]
        && largest.len() > groups.iter().nth_back(1).map_or(1, Vec::len)
    {
        let within = |&Encounter { players: [first, second], points }| {
            let place = |player| largest.binary_search(&player).ok();
            Some(Encounter { players: [place(first)?, place(second)?], points })
        };
        let encounters: Vec<_> = encounters.iter().filter_map(within).collect();
        for (&player, elo) in largest.iter().zip(fit(largest.len(), &encounters)) {
            ratings[player].elo = Some(elo);
        }
    }
    ratings
}

/// For each player, those that it took points from, or for `side` 1 those that took points from it.
fn arrows(count: usize, encounters: &[Encounter], side: usize) -> Vec<Vec<usize>> {
    let mut arrows = vec![Vec::new(); count];
    for Encounter { players, points } in encounters {
        for scorer in [0, 1].into_iter().filter(|&scorer| points[scorer] > 0.0) {
            arrows[players[scorer ^ side]].push(players[scorer ^ side ^ 1]);
        }
    }
    arrows
}

/// Whether the `arrows` lead to each player from `start`.
fn reach(arrows: &[Vec<usize>], start: usize) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; arrows.len()], vec![start]);
    while let Some(player) = pending.pop() {
        if !std::mem::replace(&mut is_reached[player], true) {
            pending.extend(&arrows[player]);
        }
    }
    is_reached
}

/// The Elo and its error for players between whom all gaps are finite, by Newton's method.
fn fit(count: usize, encounters: &[Encounter]) -> Vec<(f64, f64)> {
    let mut strengths = vec![0.0_f64; count];
    let information = loop {
        // Each player's points less those that it is expected to have: the likelihood's gradient.
        let (mut surplus, mut information) = (vec![0.0; count], Information::new(count));
        for &Encounter { players: [first, second], points: [won, lost] } in encounters {
            let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
            let excess = won - (won + lost) * expected;
            surplus[first] += excess;
            surplus[second] -= excess;
            information.add(first, second, (won + lost) * expected * (1.0 - expected));
        }
        let step = information.solve(surplus);
        let change = |each: &Encounter| (step[each.players[0]] - step[each.players[1]]).abs();
        let longest = encounters.iter().map(change).fold(0.0, f64::max);
        // A longer step than 1 could overshoot.
        add_scaled(&mut strengths, 1.0 / longest.max(1.0), &step);
        if longest < PRECISION {
            break information;
        }
    };
    jobs::map(&(0..count).collect::<Vec<_>>(), jobs::cores(), |&player| {
        let unit = (0..count).map(|other| f64::from(other == player)).collect();
        let variance = information.solve(unit)[player];
        (ELO * strengths[player], ELO * Z_95 * variance.sqrt())
    })
}

/// The Fisher information of the strengths. It is the Laplacian matrix of the graph of encounters,
/// and is kept as that graph, since among many players most have not met.
struct Information {
    edges: Vec<(usize, usize, f64)>,
    diagonal: Vec<f64>,
}

impl Information {
    fn new(count: usize) -> Self {
        Self { edges: Vec::new(), diagonal: vec![0.0; count] }
    }

    fn add(&mut self, first: usize, second: usize, weight: f64) {
        self.edges.push((first, second, weight));
        self.diagonal[first] += weight;
        self.diagonal[second] += weight;
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; vector.len()];
        for &(first, second, weight) in &self.edges {
            let flow = weight * (vector[first] - vector[second]);
            product[first] += flow;
            product[second] -= flow;
        }
        product
    }

    /// The pseudo-inverse times `vector`, by conjugate gradients with the diagonal as preconditioner.
    fn solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&self.diagonal).map(|(value, weight)| value / weight).collect()
        };
        let (mut solution, mut residual) = (vec![0.0; vector.len()], centred(vector));
        let mut direction = scaled(&residual);
        let mut size = dot(&residual, &direction);
        let small = size * PRECISION * PRECISION;
        while size > small {
            let image = self.times(&direction);
            let length = size / dot(&direction, &image);
            add_scaled(&mut solution, length, &direction);
            add_scaled(&mut residual, -length, &image);
            // Rounding would leave a mean in it, which no step can remove.
            residual = centred(residual);
            let earlier_direction = std::mem::replace(&mut direction, scaled(&residual));
            let earlier_size = std::mem::replace(&mut size, dot(&residual, &direction));
            add_scaled(&mut direction, size / earlier_size, &earlier_direction);
        }
        centred(solution)
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

fn centred(mut vector: Vec<f64>) -> Vec<f64> {
    let mean = vector.iter().sum::<f64>() / vector.len() as f64;
    for value in &mut vector {
        *value -= mean;
    }
    vector
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::arena::statistics::elo::score_of;

    fn encounters(results: &[(usize, usize, u32, u32)]) -> Vec<Encounter> {
        let encounter = |&(first, second, won, lost): &(_, _, u32, u32)| Encounter {
            players: [first, second],
            points: [won, lost].map(f64::from),
        };
        results.iter().map(encounter).collect()
    }

    fn elos(count: usize, results: &[(usize, usize, u32, u32)]) -> Vec<Option<f64>> {
        rate(count, &encounters(results)).iter().map(|rating| Some(rating.elo?.0.round())).collect()
    }

    #[test]
    fn two_players_share_the_gap_and_its_error() {
        let ratings = rate(2, &encounters(&[(0, 1, 75, 25)]));
        let figures = ratings.iter().map(|rating| format!("{:.2?}", rating.elo.unwrap()));
        assert!(figures.eq(["(95.42, 39.32)", "(-95.42, 39.32)"]), "{ratings:?}");
    }

    #[test]
    fn only_the_largest_group_with_finite_gaps_is_rated() {
        assert_eq!(elos(2, &[(0, 1, 9, 0)]), [None; 2]);
        assert_eq!(elos(4, &[(0, 1, 3, 1), (2, 3, 3, 1)]), [None; 4]);
        let results = [(0, 1, 0, 9), (1, 2, 3, 1), (3, 2, 1, 0)];
        assert_eq!(elos(4, &results), [None, Some(95.0), Some(-95.0), None]);
        let dominance = rate(4, &encounters(&results)).into_iter().map(|rating| rating.dominance);
        assert!(dominance.eq([-3, 0, 0, 3]));
        assert_eq!(elos(3, &[(0, 1, 1, 0), (1, 2, 1, 0), (2, 0, 1, 0)]), [Some(0.0); 3]);
    }

    #[test]
    fn gaps_add_up_along_a_chain_of_versions() {
        let chain: Vec<_> = (0..100).map(|version| (version, version + 1, 1, 10_000)).collect();
        let elos = elos(101, &chain);
        assert_eq!([elos[0], elos[51], elos[100]], [-80_000.0, 1600.0, 80_000.0].map(Some));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn rated_players_have_the_points_that_their_ratings_expect(
            results in prop::collection::vec((0..8_usize, 1..8_usize, 0..3_u32, 0..7_u32), 0..30),
        ) {
            let lopsided = |(first, gap, won, lost): (usize, usize, u32, u32)| {
                (first, (first + gap) % 8, won, lost.pow(7) + u32::from(won == 0))
            };
            let encounters = encounters(&results.into_iter().map(lopsided).collect::<Vec<_>>());
            let ratings = rate(8, &encounters);
            let mut surplus = [0.0; 8];
            for Encounter { players, points: [won, lost] } in encounters {
                if let [Some(first), Some(second)] = players.map(|player| ratings[player].elo) {
                    let excess = won - (won + lost) * score_of(first.0 - second.0);
                    surplus[players[0]] += excess;
                    surplus[players[1]] -= excess;
                    prop_assert!(first.1 > 0.0 && first.1.is_finite());
                }
            }
            let sum: f64 = ratings.iter().filter_map(|rating| Some(rating.elo?.0)).sum();
            prop_assert!(sum.abs() < 1e-6 && surplus.iter().all(|points| points.abs() < 1e-6));
        }
    }
}
