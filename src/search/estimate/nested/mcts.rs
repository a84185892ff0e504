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
use crate::search::proof::Solved;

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
        expand(tree, 0, root, moves.iter().copied());
    }
    select(tree, 0);
    let path = &mut Vec::new();
    while tree.can_grow(root.playable[0].into()) && budget.tick().is_ok() {
        let (mut packed, depth) = (*root, tree.depth());
        let mut index = descend(tree, 0, &mut packed, path);
        if tree.nodes[index].solved.is_none() && tree.nodes[index].visits >= EXPANSION_THRESHOLD {
            expand(tree, index, &packed, packed.legal_moves());
            select(tree, index);
            index = descend(tree, index, &mut packed, path);
        }
        path.push(index);
        let leaf = &mut tree.nodes[index];
        if leaf.visits == 0 && leaf.solved.is_none() {
            *leaf = Solved::at_once(&packed).map_or(*leaf, |solved| Node::settled(leaf.mv, solved));
        }
        let score = leaf.solved.map_or_else(|| 1.0 - evaluate(&packed, rng), |_| leaf.score);
        back_up(tree, path, score);
        if tree.depth() > depth {
            on_depth(tree.estimate(rank), budget.nodes());
        }
    }
    tree.estimate(rank)
}

/// Follows the best children from the node at `index` to a leaf or a proven node, which it returns.
/// Their moves are played on `packed`, and the nodes that it leaves are added to the `path`.
fn descend<const BOARDS: usize>(
    tree: &SearchTree,
    mut index: usize,
    packed: &mut Packed<BOARDS>,
    path: &mut Vec<usize>,
) -> usize {
    while let Some(child) = tree.best_child(index) {
        path.push(std::mem::replace(&mut index, child));
        packed.play(tree.nodes[child].mv);
    }
    index
}

/// Gives a node its children, with the scores that their moves' priors suggest.
fn expand<const BOARDS: usize>(
    tree: &mut SearchTree,
    index: usize,
    packed: &Packed<BOARDS>,
    moves: impl Iterator<Item = Move>,
) {
    let first = tree.nodes.len();
    tree.nodes.extend(moves.map(|mv| {
        let prior = packed.prior(mv) as f32;
        Node::new(mv, 0.5 + 0.5 * prior / (prior.abs() + CLEAR_PRIOR), exploration_term(0))
    }));
    tree.adopt(index, first);
}

fn exploration_term(visits: u32) -> f32 {
    (visits as f32 + PRIOR_VISITS).sqrt().recip()
}

fn select(tree: &mut SearchTree, index: usize) {
    tree.select(index, EXPLORATION_CONSTANT * ((tree.nodes[index].doublings() + 1) as f32).sqrt());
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

/// Adds the `score` of the last node on the `path` to the mean of each, and passes proofs upwards.
fn back_up(tree: &mut SearchTree, path: &mut Vec<usize>, mut score: f32) {
    let mut below_is_proven = false;
    while let Some(index) = path.pop() {
        if below_is_proven {
            tree.prove_from_children(index);
        }
        let node = &mut tree.nodes[index];
        node.mean += (score - node.mean) / (node.visits as f32 + 1.0 + PRIOR_VISITS);
        node.visits += 1;
        if node.solved.is_none() {
            (node.score, node.exploration_term) = (node.mean, exploration_term(node.visits));
        }
        (score, below_is_proven) = (1.0 - score, node.solved.is_some());
        select(tree, index);
    }
}
