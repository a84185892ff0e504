//! Generated games are legal, and as random as they should be.

use std::collections::HashMap;

use supertoe::{Generator, Outcome, Player, Position, Reason, Stop, Variant, judge};

const VARIANTS: [(&str, usize); 8] = [
    ("free", 1),
    ("free", 3),
    ("closed", 2),
    ("ultimate", 2),
    ("ultimate", 4),
    ("3x3", 1),
    ("1x9", 1),
    ("26x26k26", 1),
];

fn generators() -> impl Iterator<Item = Generator> {
    let generator = |(name, depth): (&str, _)| Generator::new(name.parse().unwrap(), depth, 1);
    VARIANTS.into_iter().map(generator).map(Result::unwrap)
}

#[test]
fn a_game_stops_at_its_result() {
    for mut generator in generators() {
        for _ in 0..10 {
            let report = judge(generator.next_game());
            assert!(report.outcome.is_some());
            assert_eq!((report.late, report.rejected), (0, vec![]));
        }
    }
}

#[test]
fn a_full_game_leaves_no_legal_move() {
    for generator in generators() {
        let record = generator.stop(Stop::Full).next_game().clone();
        let mut position = Position::new(record.variant(), record.depth()).unwrap();
        record.moves().iter().for_each(|&square| position.play(square).unwrap());
        assert_eq!(position.legal_moves().next(), None);
    }
    let mut free = Generator::new(Variant::FREE, 2, 1).unwrap().stop(Stop::Full);
    assert!((0..10).any(|_| judge(free.next_game()).late > 0));
}

#[test]
fn certain_noise_comes_before_every_move_but_the_first() {
    for generator in generators() {
        let report = judge(generator.noise(1.0).next_game());
        assert!(report.played > 1);
        let numbers: Vec<_> = report.rejected.iter().map(|rejection| rejection.number).collect();
        assert_eq!(numbers, (1..).map(|n| 2 * n).take(report.played - 1).collect::<Vec<_>>());
    }
}

#[test]
fn noise_has_its_probability_and_every_reason() {
    let mut generator = Generator::new(Variant::ULTIMATE, 2, 1).unwrap().noise(0.2);
    let (mut chances, mut reasons) = (0, Vec::new());
    for _ in 0..500 {
        let report = judge(generator.next_game());
        chances += report.played - 1;
        reasons.extend(report.rejected.iter().map(|rejection| rejection.reason));
    }
    assert!((reasons.len() as f64 / chances as f64 - 0.2).abs() < 0.01);
    assert!(
        [Reason::Occupied, Reason::BoardWon, Reason::WrongBoard]
            .iter()
            .all(|r| reasons.contains(r))
    );
}

#[test]
fn random_lengths_are_uniform() {
    // Every game on this board has four moves.
    let mut generator = Generator::new("4x1k4".parse().unwrap(), 1, 1).unwrap().stop(Stop::Random);
    let mut counts = [0; 5];
    (0..8000).for_each(|_| counts[generator.next_game().moves().len()] += 1);
    assert_eq!(counts[0], 0);
    assert!(counts[1..].iter().all(|count| (1850..2150).contains(count)), "{counts:?}");
}

#[test]
fn ultimate_has_its_known_outcomes() {
    const GAMES: usize = 40_000;
    let mut generator = Generator::new(Variant::ULTIMATE, 2, 1).unwrap();
    let (mut outcomes, mut moves) = (HashMap::new(), 0);
    for _ in 0..GAMES {
        let report = judge(generator.next_game());
        *outcomes.entry(report.outcome.unwrap()).or_insert(0.0) += 100.0 / GAMES as f64;
        moves += report.played;
    }
    // The bounds are about three standard errors.
    let known =
        [(Outcome::Won(Player::X), 41.1), (Outcome::Won(Player::O), 36.6), (Outcome::Drawn, 22.3)];
    assert!(
        known.iter().all(|(outcome, share)| (outcomes[outcome] - share).abs() < 0.8),
        "{outcomes:?}"
    );
    assert!((moves as f64 / GAMES as f64 - 58.9).abs() < 0.15);
}
