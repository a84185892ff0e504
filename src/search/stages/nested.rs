//! The stages on a nested board: short wins, a full proof near the end, and then a tree search.

use super::context::{Context, Finding};
use crate::game::Position;
use crate::rules::nested::Rules;
use crate::search::estimate::nested::{Network, best_first, mcts};
use crate::search::estimate::{Estimate, SearchTree};
use crate::search::nested::Packed;
use crate::search::parameters::nested::FIRST_PASS_SHARE;
use crate::search::parameters::{best_first as learned, mcts as played_out};
use crate::search::proof::{Endgame, Solver};

pub(crate) fn search<const BOARDS: usize>(
    rules: Rules,
    position: &Position,
    (tree, tuning): (&mut SearchTree, learned::Tuning),
    Context { excluded, budget, prover, rng, on_depth }: Context<'_>,
) -> Finding {
    let (packed, square) = (Packed::<BOARDS>::of(rules, position), Packed::<BOARDS>::square);
    let excluded: Vec<_> =
        packed.legal_moves().filter(|&mv| excluded.contains(&square(mv))).collect();
    let mut solver =
        Solver::start(Endgame::new(packed), &excluded, prover, FIRST_PASS_SHARE, budget);
    let network = Network::trained(rules, position.depth());
    let shares = if network.is_some() { learned::PROOF_SHARES } else { played_out::PROOF_SHARES };
    if let Some(&(_, share)) = shares.iter().find(|(most, _)| packed.playable[0] <= *most) {
        solver.solve(share, budget);
    }
    if let Some(proof) = solver.conclude(budget) {
        return Finding::Proven(proof.map(square));
    }

    budget.allow(100, None);
    let moves = solver.root().moves;
    tree.set_root::<BOARDS>(position, moves);
    let on_depth = &mut |estimate: Estimate<_>, nodes| on_depth(estimate.map(square), nodes);
    let estimate = match network {
        Some(network) => {
            best_first::search(tree, &packed, moves, (network, tuning), rng, budget, on_depth)
        }
        None => mcts::grow(tree, &packed, moves, rng, budget, on_depth),
    };
    solver.take_in(tree.solved_moves());
    match solver.conclude(budget) {
        Some(proof) => Finding::Proven(proof.map(square)),
        None => Finding::Estimated(estimate.map(square)),
    }
}
