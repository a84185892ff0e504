//! What wins in caro.

use supertoe::{Outcome, Player, Record, judge};

use crate::endgames::diagram;
use crate::strong::after;

#[test]
fn exactly_five_win_unless_both_ends_are_blocked() {
    for (row, wins) in [
        (".xx?xx.", true),
        ("oxx?xx.", true),
        ("xx?xxo.", true),
        ("oxx?xx.o", true),
        ("oxx?xxo.", false),
        (".xx?xxx.", false),
    ] {
        let swapped = row.replace('x', "_").replace('o', "x").replace('_', "o");
        for (row, player) in [(row, Player::X), (&swapped, Player::O)] {
            let (position, square) = diagram("caro", row, player);
            assert_eq!(
                after(&position, square).outcome(),
                wins.then_some(Outcome::Won(player)),
                "{row}"
            );
        }
    }
}

#[test]
fn a_block_after_the_five_comes_too_late() {
    let record: Record = "caro: b1 a1 c1 a3 d1 a5 e1 a7 f1 g1".parse().unwrap();
    let report = judge(&record);
    assert_eq!((report.outcome, report.played), (Some(Outcome::Won(Player::X)), 9));
}
