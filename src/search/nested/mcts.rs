//! Monte Carlo tree search with UCT, for the games that have no network.

use super::packed::Packed;
use super::tree::{Node, SearchTree};
use crate::game::Value;
use crate::rng::Rng;
use crate::search::parameters::mcts::{
    CLEAR_PRIOR, EXPANSION_THRESHOLD, EXPLORATION_CONSTANT, PLAYOUT_WEIGHT, PRIOR_VISITS,
};
use crate::search::{Answer, Context, Move};

/// Searches `moves` from `root` until the root is proven or the budget runs out.
pub(super) fn grow<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    context: &mut Context<'_>,
) -> Answer<Move> {
    if tree.children(0).is_empty() {
        tree.expand(0, moves.iter().map(|&next| guess(root, next)));
    }
    tree.select(0, EXPLORATION_CONSTANT);
    while tree.can_grow(root.playable[0].into()) && context.budget.tick().is_ok() {
        let (mut index, mut packed) = tree.descend(*root);
        if tree.nodes[index].value.is_none() && tree.nodes[index].visits >= EXPANSION_THRESHOLD {
            tree.expand(index, packed.legal_moves().map(|next| guess(&packed, next)));
            tree.select(index, EXPLORATION_CONSTANT);
            (index, packed) = tree.descend(*root);
        }
        let leaf = &mut tree.nodes[index];
        if leaf.visits == 0 && leaf.value.is_none() {
            *leaf = Node::settled(leaf.next, &packed).unwrap_or(*leaf);
        }
        let score = leaf.value.map_or_else(|| 1.0 - evaluate(&packed, context.rng), |_| leaf.score);
        back_up(tree, score);
    }
    tree.estimate(|child| child.visits as f32)
}

/// A new node, with the score that the move's prior suggests.
fn guess<const BOARDS: usize>(packed: &Packed<BOARDS>, next: Move) -> Node {
    let prior = packed.prior(next) as f32;
    Node::new(next, 0.5 + 0.5 * prior / (prior.abs() + CLEAR_PRIOR), PRIOR_VISITS)
}

/// The score of an unfinished game for the side to move.
fn evaluate<const BOARDS: usize>(packed: &Packed<BOARDS>, rng: &mut Rng) -> f32 {
    let playout = Value::of(packed.play_out(rng), packed.turn).score() as f32;
    PLAYOUT_WEIGHT * playout + (1.0 - PLAYOUT_WEIGHT) * packed.estimate()
}

/// Adds the `score` of the last node on the path to the mean of each, and passes proofs upwards.
fn back_up(tree: &mut SearchTree, mut score: f32) {
    let mut below_is_proven = false;
    while let Some(index) = tree.path.pop() {
        if below_is_proven {
            tree.prove_from_children(index);
        }
        let node = &mut tree.nodes[index];
        node.mean += (score - node.mean) / (node.visits as f32 + 1.0 + PRIOR_VISITS);
        node.visit(node.mean, PRIOR_VISITS);
        (score, below_is_proven) = (1.0 - score, node.value.is_some());
        tree.select(index, EXPLORATION_CONSTANT);
    }
}
