//! Best-first search on a network's evaluation, with no playouts.
//!
//! Each visit evaluates all the children of a leaf. A node's score mixes minimax, which is quick to
//! see tactics, with the mean of its visits, which evens out the network's errors.

use super::network::{Evaluator, Network};
use super::packed::Packed;
use super::tree::{Node, SearchTree};
use crate::rng::splitmix64;
use crate::search::limits::Budget;
use crate::search::parameters::best_first::{
    OPENING_NOISE, OPENING_SQUARES, PLAY, PRIOR_VISITS, SHARPENING, Tuning,
};
use crate::search::{Answer, Context, Move};

/// Grows the tree for a real game, which wants varied openings and calibrated chances.
pub(super) fn search<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    network: &Network,
    context: &mut Context<'_>,
) -> Answer<Move> {
    let mut answer = grow(tree, root, moves, (network, PLAY), &mut context.budget);
    if root.playable[0] >= OPENING_SQUARES {
        let salt = context.rng.below(u64::MAX);
        let share = |next| splitmix64(salt ^ u64::from(next)) as f32 / u64::MAX as f32;
        answer = tree
            .estimate(|child| child.lower_bound(PLAY.caution) + OPENING_NOISE * share(child.next));
    }
    answer.sharpened(SHARPENING)
}

/// Searches `moves` from `root` until the root is proven or the budget runs out.
pub(in crate::search) fn grow<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    (network, tuning): (&Network, Tuning),
    budget: &mut Budget,
) -> Answer<Move> {
    let evaluator = &mut Evaluator::new(network);
    if tree.children(0).is_empty() {
        expand(tree, 0, root, moves.iter().copied(), evaluator);
    }
    tree.select(0, tuning.exploration);
    while tree.can_grow(root.playable[0].into()) && budget.tick().is_ok() {
        let (index, packed) = tree.descend(*root);
        if tree.nodes[index].value.is_none() {
            expand(tree, index, &packed, packed.legal_moves(), evaluator);
        }
        back_up(tree, tuning);
    }
    // A score that rests on few visits is not trusted in full.
    tree.estimate(|child| child.lower_bound(tuning.caution))
}

fn expand<const BOARDS: usize>(
    tree: &mut SearchTree,
    index: usize,
    packed: &Packed<BOARDS>,
    moves: impl Iterator<Item = Move>,
    evaluator: &mut Evaluator<'_>,
) {
    evaluator.prepare(packed);
    let child = |next| {
        let mut after = *packed;
        after.play(next);
        Node::settled(next, &after)
            .unwrap_or_else(|| Node::new(next, 1.0 - evaluator.score(&after, next), PRIOR_VISITS))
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
        let minimax = if node.value.is_some() { node.score } else { 1.0 - best };
        let score = visit_score.unwrap_or(minimax);
        node.mean += (score - node.mean) / (node.visits as f32 + 2.0);
        node.visit(minimax_weight * minimax + (1.0 - minimax_weight) * node.mean, PRIOR_VISITS);
        (visit_score, below_is_proven) = (Some(1.0 - score), node.value.is_some());
    }
}
