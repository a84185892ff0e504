//! Monte Carlo tree search with UCT, for the games that have no network.

use super::tree::{Node, SearchTree};
use crate::game::Value;
use crate::rng::Rng;
use crate::rules::Outcome;
use crate::search::estimate::result::{Estimate, OnDepth};
use crate::search::limits::Budget;
use crate::search::moves::Move;
use crate::search::nested::Packed;
use crate::search::parameters::mcts::{
    CLEAR_PRIOR, EXPANSION_THRESHOLD, EXPLORATION_CONSTANT, PLAYOUT_WEIGHT, PRIOR_VISITS,
};

/// Searches `moves` from `root` until the root is proven or the budget runs out.
pub(crate) fn grow<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    rng: &mut Rng,
    budget: &mut Budget,
    on_depth: OnDepth<'_, Move>,
) -> Estimate<Move> {
    let rank = |child: &Node| child.visits as f32;
    if tree.children(0).is_empty() {
        tree.expand(0, moves.iter().map(|&mv| guess(root, mv)));
    }
    tree.select(0, EXPLORATION_CONSTANT);
    while tree.can_grow(root.playable[0].into()) && budget.tick().is_ok() {
        let (mut index, mut packed) = tree.descend(*root);
        if tree.nodes[index].solved.is_none() && tree.nodes[index].visits >= EXPANSION_THRESHOLD {
            tree.expand(index, packed.legal_moves().map(|mv| guess(&packed, mv)));
            tree.select(index, EXPLORATION_CONSTANT);
            (index, packed) = tree.descend(*root);
        }
        let leaf = &mut tree.nodes[index];
        if leaf.visits == 0 && leaf.solved.is_none() {
            *leaf = Node::settled(leaf.mv, &packed).unwrap_or(*leaf);
        }
        let score = leaf.solved.map_or_else(|| 1.0 - evaluate(&packed, rng), |_| leaf.score);
        back_up(tree, score);
        if tree.has_deepened() {
            on_depth(tree.estimate(rank), budget.nodes());
        }
    }
    tree.estimate(rank)
}

/// A new node, with the score that the move's prior suggests.
fn guess<const BOARDS: usize>(packed: &Packed<BOARDS>, mv: Move) -> Node {
    let prior = packed.prior(mv) as f32;
    Node::new(mv, 0.5 + 0.5 * prior / (prior.abs() + CLEAR_PRIOR), PRIOR_VISITS)
}

/// The score of an unfinished game for the side to move.
fn evaluate<const BOARDS: usize>(packed: &Packed<BOARDS>, rng: &mut Rng) -> f32 {
    let playout = Value::of(play_out(*packed, rng), packed.turn).score() as f32;
    PLAYOUT_WEIGHT * playout + (1.0 - PLAYOUT_WEIGHT) * packed.estimate()
}

/// Plays the game out at random, except that a win in one is taken. Steering playouts by
/// [`prior`](Packed::prior) makes the search weaker, since it then gets far fewer of them.
fn play_out<const BOARDS: usize>(mut packed: Packed<BOARDS>, rng: &mut Rng) -> Outcome {
    loop {
        if let Some(outcome) = packed.outcome {
            return outcome;
        }
        if packed.winning_move().is_some() {
            return Outcome::Won(packed.turn);
        }
        packed.play(packed.random_move(rng));
    }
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
        (score, below_is_proven) = (1.0 - score, node.solved.is_some());
        tree.select(index, EXPLORATION_CONSTANT);
    }
}
