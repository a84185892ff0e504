//! Search on nested boards.

mod endgame;
mod evaluation;
mod heuristics;
mod mcts;
mod packed;
mod perft;

use super::parameters::nested::{FIRST_PASS_SHARE, PROOF_SHARES};
use super::solver::Solver;
use super::{Answer, Context};
use crate::game::Position;
use crate::rng::Rng;
use crate::rules::nested::Rules;
use crate::rules::{Outcome, Square};
use endgame::Endgame;
use mcts::SearchTree;
use packed::Packed;
pub(super) use perft::perft;

pub(super) fn search<const BOARDS: usize>(
    rules: Rules,
    position: &Position,
    context: &mut Context<'_>,
) -> Answer<Square> {
    let packed = Packed::<BOARDS>::of(rules, position);
    let mut solver = Solver::open(Endgame::new(packed), FIRST_PASS_SHARE, context);
    if let Some(&(_, share)) = PROOF_SHARES.iter().find(|(most, _)| packed.playable[0] <= *most) {
        solver.solve(share, context);
    }
    let answer = if let Some(proof) = solver.proof() {
        solver.conclude(proof, context)
    } else {
        context.budget.allow(100, None);
        let tree = SearchTree::grow(&packed, &solver.open, context);
        tree.proof().map_or_else(|| tree.estimate(), |proof| solver.conclude(proof, context))
    };
    answer.map(Packed::<BOARDS>::square)
}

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
    use crate::{Listing, Variant};

    fn compare_with_the_referee<const BOARDS: usize>(depth: usize, games: usize) {
        let mut rng = Rng::new(1);
        for Listing { variant, .. } in Variant::LIST.repeat(games) {
            let Nested(rules) = variant.rules() else { continue };
            let mut position = Position::new(variant, depth).unwrap();
            let mut packed = Packed::<BOARDS>::new(rules);
            while packed.outcome.is_none() {
                assert!(
                    packed.legal_moves().map(Packed::<BOARDS>::square).eq(position.legal_moves())
                );
                let wins = |&next: &_| packed.is_won_after(next, packed.turn);
                assert_eq!(packed.winning_move(), packed.legal_moves().find(wins));

                let next = packed.random_move(&mut rng);
                packed.play(next);
                position.play(Packed::<BOARDS>::square(next)).unwrap();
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
