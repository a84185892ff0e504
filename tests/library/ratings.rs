//! Ratings, intervals and the SPRT on results whose figures are known.

use supertoe::ratings::{Encounter, Interval, Pairs, Sprt, Verdict, rate, score_of};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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

#[test]
fn the_ends_of_an_interval_are_those_of_the_score() {
    for (pairs, expected) in [
        ([1, 0, 9, 1, 39], [Some(265.0), Some(507.0)]),
        ([6, 0, 4, 0, 0], [Some(-518.0), Some(-106.0)]),
        ([1, 0, 3, 1, 5], [Some(16.0), Some(440.0)]),
        ([0, 0, 1, 0, 9], [Some(311.0), None]),
    ] {
        let Interval { low, high } = Pairs(pairs).interval().unwrap();
        assert_eq!([low, high].map(|end| end.map(f64::round)), expected);
    }
}

#[test]
fn half_the_interval_agrees_with_fastchess() {
    for (pairs, error) in [([34, 54, 63, 64, 75], "27.65"), ([332, 433, 498, 333, 334], "10.33")] {
        assert_eq!(format!("{:.2}", Pairs(pairs).interval().unwrap().error().unwrap()), error);
    }
}

#[test]
fn the_likelihood_of_superiority_follows_the_normal_distribution() {
    // The mean is 1.64 standard errors below a half.
    assert!((Pairs([332, 433, 498, 333, 334]).superiority() - 0.0505).abs() < 0.001);
}

#[test]
fn pairs_that_are_few_or_alike_get_a_sign_test_and_no_interval() {
    for (pairs, superiority) in [
        ([0, 0, 0, 0, 0], 0.5),
        ([0, 0, 0, 1, 0], 0.75),
        ([1, 0, 0, 1, 2], 13.0 / 16.0),
        ([1, 1, 0, 0, 2], 0.5),
        ([0, 0, 9, 0, 0], 0.5),
        ([0, 7, 0, 0, 0], 1.0 / 256.0),
        ([0, 0, 0, 0, 1 << 40], 1.0),
    ] {
        assert_eq!((Pairs(pairs).interval(), Pairs(pairs).superiority()), (None, superiority));
    }
}

#[test]
fn the_log_likelihood_ratio_agrees_with_fastchess() {
    let (sprt, pairs) = (Sprt { elo0: 0.5, elo1: 2.5 }, Pairs([223, 9863, 21279, 10037, 246]));
    assert_eq!(format!("{:.2}", sprt.llr(pairs)), "-3.07");
    assert_eq!(sprt.verdict(pairs), Verdict::H0);
}

#[test]
fn a_clean_sweep_ends_an_sprt_in_time() {
    let verdict = |pairs| Sprt { elo0: 0.0, elo1: 50.0 }.verdict(Pairs([0, 0, 0, 0, pairs]));
    assert_eq!([2, 30].map(verdict), [Verdict::Open, Verdict::H1]);
}
