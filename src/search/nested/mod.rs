//! Search on nested boards.

pub(super) mod best_first;
mod endgame;
mod evaluation;
pub(super) mod features;
mod heuristics;
mod mcts;
pub(super) mod network;
pub(super) mod packed;
mod perft;
mod tree;

use super::handicap::Candidate;
use super::parameters::nested::FIRST_PASS_SHARE;
use super::parameters::{best_first as learned, mcts as played_out};
use super::solver::Solver;
use super::{Answer, Context};
use crate::game::Position;
use crate::rng::Rng;
use crate::rules::nested::Rules;
use crate::rules::{Outcome, Square};
use endgame::Endgame;
use network::Network;
use packed::Packed;
pub(super) use perft::perft;
pub(super) use tree::SearchTree;

pub(super) fn search<const BOARDS: usize>(
    rules: Rules,
    position: &Position,
    tree: &mut SearchTree,
    context: &mut Context<'_>,
) -> Answer<Square> {
    let packed = Packed::<BOARDS>::of(rules, position);
    let mut solver = Solver::open(Endgame::new(packed), FIRST_PASS_SHARE, context);
    let network = Network::trained(rules, position.depth());
    let shares = if network.is_some() { learned::PROOF_SHARES } else { played_out::PROOF_SHARES };
    if let Some(&(_, share)) = shares.iter().find(|(most, _)| packed.playable[0] <= *most) {
        solver.solve(share, context);
    }
    let answer = if let Some(proof) = solver.proof() {
        solver.conclude(proof, context)
    } else {
        context.budget.allow(100, None);
        tree.set_root::<BOARDS>(position, &solver.open);
        let estimate = match network {
            Some(network) => best_first::search(tree, &packed, &solver.open, network, context),
            None => mcts::grow(tree, &packed, &solver.open, context),
        };
        tree.proof().map_or(estimate, |proof| solver.conclude(proof, context))
    };
    answer.map(Packed::<BOARDS>::square)
}

/// Whether a network has been trained for this game.
pub(super) fn has_network(rules: Rules, depth: usize) -> bool {
    Network::trained(rules, depth).is_some()
}

/// Every move, with what it gains in its own board, wherever it sends the opponent.
pub(super) fn candidates<const BOARDS: usize>(rules: Rules, position: &Position) -> Vec<Candidate> {
    let packed = Packed::<BOARDS>::of(rules, position);
    let candidate = |next| Candidate {
        square: Packed::<BOARDS>::square(next),
        at_once: packed.value_at_once(next),
        prior: packed.local_gain(next).into(),
    };
    packed.legal_moves().map(candidate).collect()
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
    use crate::search::limits::Budget;
    use crate::search::prover::Prover;
    use crate::{Listing, Variant};

    /// Grows `tree` from `position` by the search that its game gets.
    fn grow(tree: &mut SearchTree, position: &Position, nodes: u64) -> Vec<Square> {
        let Nested(rules) = position.variant().rules() else { unreachable!() };
        let packed = Packed::<10>::of(rules, position);
        let (moves, mut budget): (Vec<_>, _) =
            (packed.legal_moves().collect(), Budget::of_nodes(nodes));
        tree.set_root::<10>(position, &moves);
        let answer = if let Some(network) = Network::trained(rules, 2) {
            best_first::grow(tree, &packed, &moves, (network, learned::PLAY), &mut budget)
        } else {
            let context =
                &mut Context { budget, prover: &mut Prover::new(0), rng: &mut Rng::new(1) };
            mcts::grow(tree, &packed, &moves, context)
        };
        answer.map(Packed::<10>::square).principal_variation
    }

    /// An unfinished game with at most seven squares left to play.
    fn endgame(variant: Variant, rules: Rules, rng: &mut Rng) -> Position {
        loop {
            let mut position = Position::new(variant, 2).unwrap();
            while position.outcome().is_none() {
                if Packed::<10>::of(rules, &position).playable[0] <= 7 {
                    return position;
                }
                position.play(position.random_move(rng).unwrap()).unwrap();
            }
        }
    }

    /// The solver settles most small endgames first, so the tree's own proofs need their own test.
    #[test]
    fn the_tree_proves_what_the_solver_does() {
        let rng = &mut Rng::new(1);
        for Listing { variant, .. } in Variant::LIST.repeat(60) {
            let Nested(rules) = variant.rules() else { continue };
            let (position, tree) = (endgame(variant, rules, rng), &mut SearchTree::new(1 << 24));
            let (budget, prover) = (Budget::of_nodes(1_000_000), &mut Prover::new(1 << 24));
            let endgame = Endgame::new(Packed::<10>::of(rules, &position));
            let proof = Solver::open(endgame, 100, &mut Context { budget, prover, rng }).proof();
            grow(tree, &position, 1_000_000);
            assert_eq!(tree.proof().unwrap().value, proof.unwrap().value);
        }
    }

    #[test]
    fn a_tree_takes_the_memory_that_it_needs_and_goes_on_when_it_is_full() {
        for variant in [Variant::ULTIMATE, Variant::CLOSED] {
            let position = Position::new(variant, 2).unwrap();
            let [roomy, tight] = [1 << 30, 1 << 18].map(|memory| {
                let mut tree = SearchTree::new(memory);
                grow(&mut tree, &position, 5000);
                assert_eq!(tree.nodes[0].visits, 5000);
                tree.nodes
            });
            assert!(roomy.capacity() <= 2 * (roomy.len() + 81));
            assert!(tight.capacity() * size_of_val(&tight[0]) <= 1 << 18);
        }
    }

    #[test]
    fn a_tree_is_kept_only_if_the_game_goes_on_in_it() {
        let (mut position, tree) =
            (Position::new(Variant::ULTIMATE, 2).unwrap(), &mut SearchTree::new(1 << 24));
        let expected = grow(tree, &position, 3000);
        expected[..2].iter().for_each(|&next| position.play(next).unwrap());
        assert_eq!(grow(tree, &position, 0), expected[2..]);
        position.rewind(1);
        assert_eq!(grow(tree, &position, 0).len(), 1);
    }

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
