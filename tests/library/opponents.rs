//! The opponents that do not search.

use std::collections::HashMap;

use supertoe::opponent::{Classic, Limits, Opponent, Random, Refusal, ReplyError, Strong};
use supertoe::{Parser, Position, Variant};

/// The position after a record of legal moves.
pub fn position(text: &str) -> Position {
    let mut parser = Parser::new(Variant::FREE).allow_bare_prefix();
    let record = parser.parse(text.as_bytes()).unwrap();
    let mut position = Position::new(record.variant(), record.depth()).unwrap();
    record.moves().iter().for_each(|&square| position.play(square).unwrap());
    position
}

fn classic(text: &str) -> String {
    Classic::new(1).reply(&position(text), &Limits::new(), None).unwrap().best.square.to_string()
}

#[test]
fn classic_wins_in_a_column_before_it_blocks() {
    assert_eq!(classic("3x3: 1 3 4 6 5"), "c1");
    assert_eq!(classic("4x5k3: a1 d5 a2 d4"), "a3");
}

#[test]
fn classic_blocks_in_every_direction() {
    assert_eq!(classic("3x3: 1 5 2"), "c3");
    assert_eq!(classic("3x3: 3 5 9"), "c2");
    assert_eq!(classic("3x3: 1 2 5"), "c1");
    assert_eq!(classic("3x3: 3 2 5"), "a1");
    assert_eq!(classic("5x5k3: b1 e5 c1"), "a1");
}

#[test]
fn classic_plays_two_below_its_last_mark() {
    assert_eq!(classic("4x4: 16 2 10"), "b1");
    assert_eq!(classic("5x5: c4 e1 a5 e2"), "c2");
}

#[test]
fn classic_otherwise_takes_the_first_empty_square() {
    assert_eq!(classic("3x3: 1 5 9"), "b3");
}

#[test]
fn classic_passes_over_a_win_in_a_row() {
    assert_eq!(classic("3x3: 1 4 2 9"), "b1");
}

#[test]
fn random_moves_and_classic_first_moves_are_uniform() {
    let opponents: [(Box<dyn Opponent>, _); 2] =
        [(Box::new(Random::new(1)), "ultimate: NW.NW"), (Box::new(Classic::new(1)), "3x3: 5")];
    for (mut opponent, text) in opponents {
        let (position, mut counts) = (position(text), HashMap::new());
        for _ in 0..8000 {
            *counts
                .entry(opponent.reply(&position, &Limits::new(), None).unwrap().best.square)
                .or_insert(0) += 1;
        }
        assert!(
            position.legal_moves().all(|square| (900..1100).contains(&counts[&square])),
            "{counts:?}"
        );
        assert_eq!(counts.len(), 8);
    }
}

fn refusal(mut opponent: impl Opponent, position: &Position) -> Refusal {
    match opponent.reply(position, &Limits::new(), None) {
        Err(ReplyError::Refused(refusal)) => refusal,
        other => panic!("{other:?}"),
    }
}

#[test]
fn opponents_refuse_what_they_cannot_play() {
    let (won, deep) = (position("3x3: 1 4 2 5 3"), position("CC.CC.CC.CC"));
    assert_eq!(refusal(Random::new(1), &won), Refusal::Decided);
    assert_eq!(refusal(Classic::new(1), &won), Refusal::Decided);
    assert_eq!(refusal(Strong::new(1), &won), Refusal::Decided);
    assert_eq!(refusal(Classic::new(1), &deep), Refusal::FlatOnly);
    assert_eq!(refusal(Strong::new(1), &deep), Refusal::DeeperThan(3));
}
