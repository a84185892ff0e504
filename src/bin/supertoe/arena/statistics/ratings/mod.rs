//! Ratings for any number of players: the Bradley–Terry model, fitted by maximum likelihood, with a
//! draw as half a win.

mod encounter;
mod groups;
mod information;
mod variances;

use std::f64::consts::LN_10;

pub use self::encounter::Encounter;
use self::encounter::gap;
use self::information::{Information, add_scaled, dot, net_flows};
use super::elo::Z_95;

/// The Elo in one unit of strength, which is the natural logarithm of the odds.
const ELO: f64 = 400.0 / LN_10;

/// The fit ends with a step of fewer standard errors than this.
const PRECISION: f64 = 1e-5;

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
    let mut ratings = vec![Rating { dominance: 0, elo: None }; count];
    let mut groups = groups::split(count, encounters);
    for group in &groups {
        group.members.iter().for_each(|&member| ratings[member].dominance = group.dominance);
    }
    groups.sort_by_key(|group| group.members.len());
    let mut by_size = groups.iter().rev().map(|group| &group.members);
    if let Some(largest) = by_size.next()
        && largest.len() > by_size.next().map_or(1, Vec::len)
    {
        let within = |&Encounter { players: [first, second], points }| {
            let place = |player| largest.binary_search(&player).ok();
            Some(Encounter { players: [place(first)?, place(second)?], points })
        };
        let encounters: Vec<_> = encounters.iter().filter_map(within).collect();
        let (strengths, information) = fit(largest.len(), &encounters);
        let figures = strengths.into_iter().zip(variances::variances(&information));
        for (&player, (strength, variance)) in largest.iter().zip(figures) {
            ratings[player].elo = Some((ELO * strength, ELO * Z_95 * variance.sqrt()));
        }
    }
    ratings
}

/// The strengths of players between whom all gaps are finite, by Newton's method.
fn fit(count: usize, encounters: &[Encounter]) -> (Vec<f64>, Information) {
    let likelihood = |at: &[f64]| encounters.iter().map(|it| it.log_likelihood(at)).sum::<f64>();
    let mut strengths = vec![0.0; count];
    loop {
        let surpluses = encounters.iter().map(|it| (it.players, it.surplus(&strengths)));
        let gradient = net_flows(count, surpluses);
        let information = Information::new(encounters, &strengths);
        let step = information.solve(&gradient);
        let slope = dot(&step, &gradient);
        let longest = encounters.iter().map(|it| gap(&step, it.players).abs()).fold(0.0, f64::max);
        let after = |share: f64| {
            let mut strengths = strengths.clone();
            add_scaled(&mut strengths, share, &step);
            strengths
        };
        // A step that changes no gap by more than 1 always gains. A longer one could overshoot.
        let (mut share, before) = (1.0, likelihood(&strengths));
        while share * longest > 1.0 && likelihood(&after(share)) < before + share * slope / 4.0 {
            share /= 2.0;
        }
        strengths = after(share);
        if slope < PRECISION * PRECISION {
            return (strengths, information);
        }
    }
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

    #[test]
    fn one_upset_does_not_hold_up_the_fit_of_a_long_ladder() {
        let ladder = (0..3000).map(|version| (version, version + 1, 0, 10));
        let elos = elos(3001, &ladder.chain([(0, 3000, 1, 0)]).collect::<Vec<_>>());
        // The upset costs each rung one game of its ten.
        assert_eq!([elos[1500], elos[1501]], [0.0, 382.0].map(Some));
    }

    #[test]
    fn dominance_counts_all_the_players_below_and_above() {
        let tree: Vec<_> = (1..511).map(|player| ((player - 1) / 2, player, 1, 0)).collect();
        for (player, rating) in (1_isize..).zip(rate(511, &encounters(&tree))) {
            let above = player.ilog2().cast_signed() as isize;
            assert_eq!(rating.dominance, (512 >> above) - 2 - above);
        }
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
