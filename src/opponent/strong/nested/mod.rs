//! Search on nested boards.

mod endgame;
mod instinct;
mod mcts;
mod odds;
mod packed;

use super::Search;
use super::inquiry::Inquiry;
use crate::board::{Rules, Square};
use crate::opponent::Choice;
use endgame::Endgame;
use mcts::Tree;
use packed::Packed;

pub(super) fn choose<const BOARDS: usize>(
    rules: Rules,
    moves: &[Square],
    mut search: Search<'_>,
) -> Choice {
    let packed = Packed::<BOARDS>::new(rules, moves);
    let mut inquiry = Inquiry::open(Endgame::new(packed), 3, &mut search);
    // The fewer squares are left, the more of the budget a full proof is worth.
    match packed.room[0] {
        ..=20 => inquiry.solve(80, &mut search),
        21..=40 => inquiry.solve(30, &mut search),
        _ => {}
    }
    let answer = if let Some(proof) = inquiry.proof() {
        inquiry.conclude(proof, &mut search)
    } else {
        search.meter.allow(100, None);
        let tree = Tree::grow(&packed, &inquiry.open, &mut search);
        tree.proof().map_or_else(|| tree.estimate(), |proof| inquiry.conclude(proof, &mut search))
    };
    answer.choice(Packed::<BOARDS>::square)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Kind;
    use crate::dice::Dice;
    use crate::{Outcome, Position, Variant};

    fn compare_with_the_referee<const BOARDS: usize>(depth: usize, games: usize) {
        let mut dice = Dice::new(1);
        for variant in [Variant::FREE, Variant::CLOSED, Variant::ULTIMATE].repeat(games) {
            let Kind::Nested(rules) = variant.0 else { unreachable!() };
            let mut position = Position::new(variant, depth).unwrap();
            let mut packed = Packed::<BOARDS>::new(rules, &[]);
            while packed.outcome.is_none() {
                assert!(
                    packed.legal_moves().map(Packed::<BOARDS>::square).eq(position.legal_moves())
                );
                let wins = |next| {
                    let mut after = packed;
                    after.play(next);
                    after.outcome == Some(Outcome::Won(packed.turn))
                };
                assert_eq!(packed.winning_move(), packed.legal_moves().find(|&next| wins(next)));

                let next = packed.random_move(&mut dice);
                packed.play(next);
                position.play(Packed::<BOARDS>::square(next)).unwrap();
                assert_eq!((packed.outcome, packed.turn), (position.outcome(), position.turn()));
            }
            assert_eq!(Packed::<BOARDS>::new(rules, position.record().moves()).taken, packed.taken);
        }
    }

    #[test]
    fn a_packed_position_agrees_with_the_referee() {
        compare_with_the_referee::<1>(1, 100);
        compare_with_the_referee::<10>(2, 100);
        compare_with_the_referee::<91>(3, 4);
    }
}
