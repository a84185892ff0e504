//! The packed position of a nested board, and what follows from it without a search.

mod heuristics;
mod packed;
mod perft;

pub(super) use packed::{Packed, child, join, parent, split};
pub(super) use perft::perft;

use crate::rng::Rng;
use crate::rules::Outcome;
use crate::rules::nested::Rules;

/// The outcomes of uniformly random games of `ultimate`, played on the search's own position.
///
/// This is for the project's benchmark, and is no part of the library's interface.
pub fn ultimate_playouts(seed: u64) -> impl Iterator<Item = Outcome> {
    // The search does not know the rules when it is compiled, so the benchmark must not either.
    let start = std::hint::black_box(Packed::<10>::new(Rules::ULTIMATE));
    let mut rng = Rng::new(seed);
    std::iter::from_fn(move || {
        let mut position = start;
        while position.outcome.is_none() {
            position.play(position.random_move(&mut rng));
        }
        position.outcome
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules::Nested;
    use crate::{Listing, Position, Variant};

    fn compare_with_the_referee<const BOARDS: usize>(depth: usize, games: usize) {
        let mut rng = Rng::new(1);
        for Listing { variant, .. } in Variant::LIST.repeat(games) {
            let Nested(rules) = variant.rules() else { continue };
            let mut position = Position::new(variant, depth).unwrap();
            let mut packed = Packed::<BOARDS>::new(rules);
            while packed.outcome.is_none() {
                let squares = packed.legal_moves().map(Packed::<BOARDS>::square);
                assert!(squares.eq(position.legal_moves()));
                let wins = |&mv: &_| packed.is_won_after(mv, packed.turn);
                assert_eq!(packed.winning_move(), packed.legal_moves().find(wins));

                let mv = packed.random_move(&mut rng);
                packed.play(mv);
                position.play(Packed::<BOARDS>::square(mv)).unwrap();
                assert_eq!((packed.outcome, packed.turn), (position.outcome(), position.turn()));
            }
            assert_eq!(Packed::<BOARDS>::of(rules, &position).taken, packed.taken);
        }
    }

    #[test]
    fn a_packed_position_agrees_with_the_referee() {
        compare_with_the_referee::<1>(1, 100);
        compare_with_the_referee::<10>(2, 100);
        compare_with_the_referee::<91>(3, 4);
    }
}
