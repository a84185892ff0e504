//! Best-first search on a network's evaluation, with no playouts.
//!
//! Each visit evaluates all the children of a leaf. A node's score mixes minimax, which is quick to
//! see tactics, with the mean of its visits, which evens out the network's errors.

use super::network::{Evaluator, Network};
use super::tree::{Node, SearchTree};
use crate::rng::{Rng, splitmix64};
use crate::search::estimate::result::{Estimate, OnDepth, chances_of};
use crate::search::limits::Budget;
use crate::search::moves::Move;
use crate::search::nested::Packed;
use crate::search::parameters::best_first::{
    OPENING_NOISE, OPENING_SQUARES, PLAY, PRIOR_VISITS, SHARPENING, Tuning,
};

/// Grows the tree for a real game, which wants varied openings and calibrated chances.
pub(crate) fn search<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    network: &Network,
    rng: &mut Rng,
    budget: &mut Budget,
    on_depth: OnDepth<'_, Move>,
) -> Estimate<Move> {
    let on_depth = &mut |estimate, nodes| on_depth(sharpened(estimate), nodes);
    let mut estimate = grow(tree, root, moves, (network, PLAY), budget, on_depth);
    if root.playable[0] >= OPENING_SQUARES {
        let salt = rng.below(u64::MAX);
        let share = |mv| splitmix64(salt ^ u64::from(mv)) as f32 / u64::MAX as f32;
        estimate = tree
            .estimate(|child| child.lower_bound(PLAY.caution) + OPENING_NOISE * share(child.mv));
    }
    sharpened(estimate)
}

fn sharpened(estimate: Estimate<Move>) -> Estimate<Move> {
    let logit = (estimate.chances / (1.0 - estimate.chances)).ln();
    Estimate { chances: chances_of(logit + SHARPENING * logit.powi(3)), ..estimate }
}

/// Searches `moves` from `root` until the root is proven or the budget runs out.
pub(crate) fn grow<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    (network, tuning): (&Network, Tuning),
    budget: &mut Budget,
    on_depth: OnDepth<'_, Move>,
) -> Estimate<Move> {
    // A score that rests on few visits is not trusted in full.
    let rank = |child: &Node| child.lower_bound(tuning.caution);
    let evaluator = &mut Evaluator::new(network);
    if tree.children(0).is_empty() {
        expand(tree, 0, root, moves.iter().copied(), evaluator);
    }
    tree.select(0, tuning.exploration);
    while tree.can_grow(root.playable[0].into()) && budget.tick().is_ok() {
        let (index, packed) = tree.descend(*root);
        if tree.nodes[index].solved.is_none() {
            expand(tree, index, &packed, packed.legal_moves(), evaluator);
        }
        back_up(tree, tuning);
        if tree.has_deepened() {
            on_depth(tree.estimate(rank), budget.nodes());
        }
    }
    tree.estimate(rank)
}

fn expand<const BOARDS: usize>(
    tree: &mut SearchTree,
    index: usize,
    packed: &Packed<BOARDS>,
    moves: impl Iterator<Item = Move>,
    evaluator: &mut Evaluator<'_>,
) {
    evaluator.prepare(packed);
    let child = |mv| {
        let mut after = *packed;
        after.play(mv);
        Node::settled(mv, &after)
            .unwrap_or_else(|| Node::new(mv, 1.0 - evaluator.score(&after, mv), PRIOR_VISITS))
    };
    tree.expand(index, moves.map(child));
    tree.prove_from_children(index);
}

/// Scores the nodes on the path anew, from the leaf up, and passes proofs upwards.
fn back_up(tree: &mut SearchTree, Tuning { exploration, minimax_weight, .. }: Tuning) {
    let (mut visit_score, mut below_is_proven) = (None, false);
    while let Some(index) = tree.path.pop() {
        if below_is_proven {
            tree.prove_from_children(index);
        }
        let best = tree.select(index, exploration);
        let node = &mut tree.nodes[index];
        let minimax = if node.solved.is_some() { node.score } else { 1.0 - best };
        let score = visit_score.unwrap_or(minimax);
        node.mean += (score - node.mean) / (node.visits as f32 + 2.0);
        node.visit(minimax_weight * minimax + (1.0 - minimax_weight) * node.mean, PRIOR_VISITS);
        (visit_score, below_is_proven) = (Some(1.0 - score), node.solved.is_some());
    }
}
