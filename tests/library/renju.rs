//! Renju's fouls and wins.

use std::collections::{HashMap, HashSet};

use supertoe::Player::{O, X};
use supertoe::Reason::{DoubleFour, DoubleThree, Overline};
use supertoe::opponent::{Limits, Opponent, Random};
use supertoe::{
    Generator, Outcome, Player, Position, Reason, Square, Variant, VariantError, judge,
};

use crate::endgames::{diagram, scattered};
use crate::games::{Game, Shape};
use crate::model::{Model, Verdict};
use crate::renju_model::{Stones, foul};
use crate::strong::after;

fn stones(position: &Position) -> Stones {
    let size = position.variant().size().unwrap();
    let marks = position.marks().map(|(square, player)| (point(square), player)).collect();
    Stones { size: (size.width.into(), size.height.into()), marks }
}

fn point(square: Square) -> (i32, i32) {
    square.coordinates().map(|(x, y)| (x.into(), y.into())).unwrap()
}

/// What each case is, its rows, and the foul that X would make on the `?`.
#[rustfmt::skip]
const CASES: &[(&str, &str, Option<Reason>)] = &[
    ("two threes", "....... ....... ...x... ..x?x.. ...x... ....... .......", Some(DoubleThree)),
    ("a three with a gap", "....... ....... ...x... .x.?x.. ...x... ....... .......", Some(DoubleThree)),
    ("a three with no room", "....... ....... ...x... o.x?x.o ...x... ....... .......", None),
    ("a three with no room before the edges", "..... ..... ..x.. .x?x. ..x.. ..... .....", None),
    ("a three that could only become six", "......... ......... ....x.... x..x?x..x ....x.... ......... .........", None),
    ("a four and a three", "....... ....... ...x... oxx?x.. ...x... ....... .......", None),
    ("a four and two threes", "....... ....... ..xx... oxx?x.. ...xx.. ....... .......", Some(DoubleThree)),
    ("a straight four", ".xx?x.", None),
    ("two fours", "...x... ...x... oxx?x.. ...x... .......", Some(DoubleFour)),
    ("two fours in one line, around three", "x.x?x.x", Some(DoubleFour)),
    ("two fours in one line, around two", "xx.?x.xx", Some(DoubleFour)),
    ("two fours in one line, around one", "xxx.?.xxx", Some(DoubleFour)),
    ("a four that could only become six", "xx.x?x.x", None),
    ("an overline", "xxx?xx.", Some(Overline)),
    ("an overline that was set up and grows", "xxxxxx?o.", Some(Overline)),
    ("an overline that also makes two fours", "x..x... .x.x... ..xx... xxx?xx. ....... .......", Some(Overline)),
    ("a five with an overline", "...x.. ...x.. xxx?xx ...x.. ...x..", None),
    ("a five with two threes", "....... ....... ..xx... .xx?xx. ...xx.. ....... .......", None),
    ("a three blocked by an overline", ".....x.. .....x.. ...x.x.. o.x?x... ...x.x.. .....x.. ........", None),
    ("a three blocked by two fours", "........ ........ ...x.x.. o.x?x... ...x.x.. .....x.. ........", None),
    ("a three blocked by a five", "........ .....x.. ...x.x.. o.x?x... ...x.x.. .....x.. ........", None),
    ("a three that is not blocked", "........ ........ ...x.x.. o.x?x... ...x.x.. ........ ........", Some(DoubleThree)),
];

#[test]
fn each_kind_of_case_in_the_international_rules_is_judged() {
    for &(case, rows, expected) in CASES {
        let (position, square) = diagram("renju", rows, X);
        assert_eq!(position.check(square).err(), expected, "{case}");
        assert_eq!(foul(&stones(&position), point(square)), expected, "{case}, in the model");
        assert_eq!(diagram("renju", rows, O).0.check(square), Ok(()), "{case}, for O");
    }
}

#[test]
fn a_three_is_false_if_its_four_is_a_double_three_unless_that_is_false_in_turn() {
    // The row's only straight four is on f5, which would also make threes in its column and towards h7.
    let rows = "........... ........... .......x... ...x.xx.... o.x?x...... ...x.x..... ........... ........... ...........";
    let (position, square) = diagram("renju", rows, X);
    assert_eq!(position.check(square), Ok(()));
    // The column's three has no room, so f5 is allowed, and the row's three is real.
    let mut rows: Vec<_> = rows.split(' ').collect();
    (rows[1], rows[7]) = (".....o.....", ".....o.....");
    assert_eq!(diagram("renju", &rows.join(" "), X).0.check(square), Err(DoubleThree));
}

#[test]
fn the_fouls_of_dense_positions_are_those_of_the_model() {
    let mut seen = HashMap::new();
    for seed in 0..400 {
        let variant = ["9x9-renju", "26x7-renju", "6x26-renju", "renju"][seed as usize % 4];
        let position = scattered(variant, [25 + seed % 15, seed % 19], X, seed);
        let (stones, size) = (stones(&position), position.variant().size().unwrap());
        let squares =
            (0..size.width).flat_map(|x| (0..size.height).filter_map(move |y| Square::flat(x, y)));
        for square in squares.filter(|&square| position.outcome_at(square).is_none()) {
            let expected = foul(&stones, point(square));
            assert_eq!(position.check(square).err(), expected, "{square} in {:?}", position.fen());
            *seen.entry(expected).or_insert(0) += 1;
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn games_full_of_fouls_are_judged_as_by_the_model() {
    let shape = Shape::Flat { width: 16, height: 7, line: 5, suffix: "-renju" };
    let mut reasons = HashSet::new();
    for seed in 0..200 {
        // X keeps to the left half, so that its stones lie close together.
        let (mut model, mut random, half) =
            (Model::new(shape), Random::new(seed), "8x7".parse::<Variant>().unwrap().into());
        let mut played = 0;
        let mut next = |_| {
            let (x, y) = random
                .reply(&half, &Limits::new(), None)
                .unwrap()
                .best
                .square
                .coordinates()
                .unwrap();
            let square = vec![x + 8 * (played % 2), y];
            played += u8::from(model.play(&square).is_ok());
            square
        };
        let game = Game { shape, moves: (0..80).map(&mut next).collect() };
        let verdict = Model::judge(&game);
        assert_eq!(Verdict::from(judge(&game.record())), verdict, "{}", game.text());
        let report = Position::from(&game.record()).report();
        assert_eq!((report.outcome, report.played), (verdict.outcome, verdict.played));
        reasons.extend(verdict.rejected.iter().map(|rejection| rejection.3));
    }
    assert_eq!(reasons.len(), 5, "{reasons:?}");
}

#[test]
fn a_foul_ends_a_position_until_it_is_taken_back() {
    let record = "renju: g8 a1 i8 c1 h7 e1 h9 g1 h8".parse().unwrap();
    let (mut position, [foul, free]) =
        (Position::from(&record), ["h8", "o15"].map(|name| name.parse().unwrap()));
    assert_eq!(position.report(), judge(&record));
    assert_eq!((position.play(free), position.legal_moves().count()), (Err(Reason::GameOver), 0));
    assert_eq!(position.undo(), Some(foul));
    assert_eq!((position.play(foul), position.outcome()), (Err(DoubleThree), None));
    assert_eq!(position.record().moves().len(), 8);
}

#[test]
fn noise_has_no_fouls() {
    let variant = "9x9-renju".parse().unwrap();
    let mut generator = Generator::new(variant, 1, 1).unwrap().noise(0.9);
    for _ in 0..300 {
        let report = judge(generator.next_game());
        assert!(report.foul().is_none() && !report.rejected.is_empty());
    }
}

#[test]
fn o_wins_with_an_overline_and_x_with_its_five_alone() {
    let winning = |rows, player: Player| {
        let (position, square) = diagram("renju", rows, player);
        let report = after(&position, square).report();
        assert_eq!(report.outcome, Some(Outcome::Won(player)));
        report.small.len()
    };
    assert_eq!(winning("ooo?oo", O), 6);
    assert_eq!(winning("...x.. ...x.. xxx?xx ...x.. ...x..", X), 5);
}

#[test]
fn x_with_only_fouls_left_draws() {
    assert_eq!(diagram("renju", "xxx?xxo", X).0.outcome(), Some(Outcome::Drawn));
    let (position, last) = diagram("renju", "xxx.xx?", O);
    assert_eq!(
        (position.outcome(), after(&position, last).outcome()),
        (None, Some(Outcome::Drawn))
    );
}

#[test]
fn the_rule_is_for_five_in_a_line() {
    let name = |text: &str| text.parse::<Variant>().map(|variant| variant.to_string());
    assert_eq!(name("Renju").unwrap(), "15x15k5-renju");
    assert_eq!(name("gomoku").unwrap(), "15x15k5");
    assert_eq!(name("7x2K5-CARO").unwrap(), "7x2k5-caro");
    assert_eq!(name("7x6k4-renju"), Err(VariantError::LineOfRule(5)));
    assert_eq!(name("9x9-renju-exact"), Err(VariantError::Unknown));
}
