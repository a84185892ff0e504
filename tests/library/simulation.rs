//! Seeded matches between players whose true Elo is known. They show how often the statistics are
//! right, and the tables in `docs/reference/statistics.md` must hold what they show.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

use supertoe::ratings::{Encounter, Pairs, Sprt, Verdict, rate, score_of};

const PAGE: &str = include_str!("../../docs/reference/statistics.md");

/// The part of the games that equal players draw: few, and many.
const DRAW_RATES: [f64; 2] = [0.02, 0.8];

/// The lead that an opening gives one of its sides is up to so many Elo.
const OPENING_BIAS: f64 = 150.0;

struct Simulation {
    random: Pcg64Mcg,
    draw_rate: f64,
}

impl Simulation {
    fn new(draw_rate: f64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(1), draw_rate }
    }

    fn uniform(&mut self) -> f64 {
        self.random.next_u64() as f64 / u64::MAX as f64
    }

    /// The half points of a player that expects `score` from each game of a pair.
    fn pair(&mut self, score: f64) -> usize {
        // The opening moves the two games' scores apart, as far as they both stay possible.
        let bias = self.uniform() * (2.0 * score_of(OPENING_BIAS) - 1.0) * score.min(1.0 - score);
        let mut game = |score: f64| {
            let (draw, toss) = (self.draw_rate * 2.0 * score.min(1.0 - score), self.uniform());
            usize::from(toss < score - draw / 2.0) + usize::from(toss < score + draw / 2.0)
        };
        game(score + bias) + game(score - bias)
    }

    fn pairs(&mut self, elo: f64, count: u32) -> Pairs {
        let (mut pairs, score) = (Pairs::default(), score_of(elo));
        (0..count).for_each(|_| pairs.0[self.pair(score)] += 1);
        pairs
    }

    /// Whether a match's interval holds the true `elo`, if it has an interval.
    fn is_covered(&mut self, elo: f64, games: u32) -> Option<bool> {
        let interval = self.pairs(elo, games / 2).interval()?;
        Some(
            interval.low.is_none_or(|low| low <= elo)
                && interval.high.is_none_or(|high| elo <= high),
        )
    }

    /// The verdict of a test on a player with the true `elo`, and how many games it took.
    fn test(&mut self, sprt: Sprt, elo: f64) -> (Verdict, u64) {
        let (mut pairs, score) = (Pairs::default(), score_of(elo));
        loop {
            pairs.0[self.pair(score)] += 1;
            match sprt.verdict(pairs) {
                Verdict::Open => {}
                verdict => return (verdict, 2 * pairs.count()),
            }
        }
    }
}

fn percent(trials: impl Iterator<Item = bool>) -> f64 {
    let (hits, count) =
        trials.fold((0, 0), |(hits, count), hit| (hits + u32::from(hit), count + 1));
    100.0 * f64::from(hits) / f64::from(count)
}

#[track_caller]
fn assert_documented(rows: &[String]) {
    assert!(rows.iter().all(|row| PAGE.contains(row)), "the page should have\n{}", rows.join("\n"));
}

fn row(heading: &str, cells: impl IntoIterator<Item = String>) -> String {
    format!("| {heading} | {} |", Vec::from_iter(cells).join(" | "))
}

#[test]
fn an_interval_holds_the_true_elo_about_95_times_in_100() {
    let mut rows = Vec::new();
    for draw_rate in DRAW_RATES {
        for elo in [0.0, 100.0, 400.0] {
            let mut simulation = Simulation::new(draw_rate);
            let coverage = [10, 20, 100, 1000]
                .map(|games| percent((0..4000).filter_map(|_| simulation.is_covered(elo, games))));
            assert!((94.0..96.0).contains(&coverage[3]), "{coverage:?}");
            let heading = format!("{}% | {elo}", 100.0 * draw_rate);
            rows.push(row(&heading, coverage.map(|percent| format!("{percent:.1}%"))));
        }
    }
    assert_documented(&rows);
}

/// Runs 1,000 tests at each bound.
fn check_error_rates(elo0: f64, elo1: f64) {
    let rows = DRAW_RATES.map(|draw_rate| {
        let (mut simulation, sprt, mut games) =
            (Simulation::new(draw_rate), Sprt { elo0, elo1 }, 0);
        let rates = [(elo0, Verdict::H1), (elo1, Verdict::H0)].map(|(elo, wrong)| {
            let tests = (0..1000).map(|_| simulation.test(sprt, elo));
            percent(tests.inspect(|test| games += test.1).map(|test| test.0 == wrong))
        });
        // This is 5% and two standard errors of the simulation.
        assert!(rates.iter().all(|&rate| rate < 6.4), "{rates:?}");
        let cells = rates.map(|rate| format!("{rate:.1}%")).into_iter();
        let heading = format!("`{elo0},{elo1}` | {}%", 100.0 * draw_rate);
        row(&heading, cells.chain([(games / 2000).to_string()]))
    });
    assert_documented(&rows);
}

#[test]
fn an_sprt_keeps_its_error_rates() {
    check_error_rates(0.0, 50.0);
    check_error_rates(0.0, 200.0);
}

#[test]
#[ignore = "it takes a minute"]
fn an_sprt_with_close_bounds_keeps_its_error_rates() {
    check_error_rates(0.0, 10.0);
}

#[test]
fn the_interval_of_a_rating_is_not_too_narrow() {
    const ELOS: [f64; 5] = [-200.0, -50.0, 0.0, 100.0, 150.0];
    let coverage = DRAW_RATES.map(|draw_rate| {
        let mut simulation = Simulation::new(draw_rate);
        let mut encounter = |first: usize, second: usize| {
            let pairs = simulation.pairs(ELOS[first] - ELOS[second], 10).0;
            let won = (0..).zip(pairs).map(|(halves, n)| (halves * n) as f64 / 2.0).sum();
            Encounter { players: [first, second], points: [won, 20.0 - won] }
        };
        let pairings = (0..5).flat_map(|first| (0..first).map(move |second| (first, second)));
        percent((0..1000).flat_map(|_| {
            let encounters = pairings.clone().map(|(first, second)| encounter(first, second));
            let ratings = rate(5, &encounters.collect::<Vec<_>>()).into_iter().zip(ELOS);
            ratings.filter_map(|(rating, truth)| {
                rating.elo.map(|(elo, error)| (elo - truth).abs() <= error)
            })
        }))
    });
    assert!(coverage.iter().all(|&percent| percent > 94.0), "{coverage:?}");
    assert_documented(&[row("20", coverage.map(|percent| format!("{percent:.1}%")))]);
}
