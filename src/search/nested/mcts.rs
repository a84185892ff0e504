//! Monte Carlo tree search with UCT. As in MCTS-Solver, it proves the nodes that it exhausts.

use std::ops::Range;

use super::packed::Packed;
use crate::game::Value;
use crate::rng::Rng;
use crate::search::parameters::nested::{
    CLEAR_PRIOR, DRAW_SKIP_INTERVAL, EXPANSION_THRESHOLD, EXPLORATION_CONSTANT, PLAYOUT_WEIGHT,
    PRIOR_VISITS,
};
use crate::search::solver::Proof;
use crate::search::{Answer, Context, Move};

/// A move and the position after it, as the player who made the move sees them.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The sum of the scores, with those that the prior counts for.
    total: f64,
    visits: u32,
    first_child: u32,
    children: u16,
    next: Move,
    value: Option<Value>,
    /// If the value is proven, the moves of both players from here to the end.
    plies: u16,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    fn weight(&self) -> f32 {
        self.visits as f32 + PRIOR_VISITS
    }

    fn mean(&self) -> f32 {
        self.total as f32 / self.weight()
    }
}

/// The score of an unfinished game for the side to move.
fn evaluate<const BOARDS: usize>(packed: &Packed<BOARDS>, rng: &mut Rng) -> f64 {
    let playout = Value::of(packed.play_out(rng), packed.turn).score();
    PLAYOUT_WEIGHT * playout + (1.0 - PLAYOUT_WEIGHT) * f64::from(packed.estimate())
}

/// The nodes of the search, with the root first, and how many there may be.
pub(super) struct SearchTree(Vec<Node>, usize);

impl SearchTree {
    /// Searches `moves` from `root` until the root is proven or the budget runs out.
    pub(super) fn grow<const BOARDS: usize>(
        root: &Packed<BOARDS>,
        moves: &[Move],
        context: &mut Context<'_>,
    ) -> Self {
        let mut tree = Self(vec![Node::default()], context.budget.memory() / 2 / size_of::<Node>());
        tree.expand(0, root, moves.iter().copied());
        let mut path = Vec::new();
        while tree.0[0].value.is_none()
            && tree.0[0].visits < u32::MAX
            && context.budget.tick().is_ok()
        {
            let packed = tree.descend(*root, &mut path);
            let last = path[path.len() - 1];
            let score = tree.0[last]
                .value
                .map_or_else(|| 1.0 - evaluate(&packed, context.rng), Value::score);
            tree.back_up(&path, score);
        }
        tree
    }

    /// The root's value, if the search has proven it.
    pub(super) fn proof(&self) -> Option<Proof> {
        let best = self.0[0].value.and_then(|_| self.proven_best(0))?;
        Some(Proof { value: best.value?, best: best.next, length: best.plies / 2 + 1 })
    }

    /// The line of the most visited moves, and the score of the first.
    pub(super) fn estimate(&self) -> Answer<Move> {
        let best = self.most_visited(&self.0[0]).expect("an unfinished game has a move");
        let line = std::iter::successors(Some(best), |node| self.most_visited(node));
        let chances = best.value.map_or(best.mean().into(), Value::score);
        Answer::estimated(line.map(|node| node.next).collect(), chances)
    }

    /// The child that was visited most, among those that are not known to lose.
    fn most_visited(&self, parent: &Node) -> Option<&Node> {
        let children = self.0[parent.children()].iter().rev();
        children.max_by_key(|child| (child.value != Some(Value::Loss), child.visits))
    }

    /// Makes room for `count` more nodes, unless the limit or the system's memory forbids it.
    fn reserve(&mut self, count: usize) -> bool {
        let (len, needed) = (self.0.len(), self.0.len() + count);
        needed <= self.0.capacity()
            || needed <= self.1 && self.0.try_reserve_exact((2 * needed).min(self.1) - len).is_ok()
    }

    /// Walks down to a leaf or a proven node. Returns its position, and the way there in `path`.
    fn descend<const BOARDS: usize>(
        &mut self,
        mut packed: Packed<BOARDS>,
        path: &mut Vec<usize>,
    ) -> Packed<BOARDS> {
        path.clear();
        let mut index = 0;
        loop {
            path.push(index);
            let node = &mut self.0[index];
            if let Some(outcome) = packed.outcome {
                node.value = Some(Value::of(outcome, packed.turn.other()));
            } else if node.visits == 0 && index > 0 && packed.winning_move().is_some() {
                (node.value, node.plies) = (Some(Value::Loss), 1);
            }
            let Node { value, children, visits, .. } = *node;
            if value.is_some() {
                return packed;
            }
            if children == 0 {
                if visits < EXPANSION_THRESHOLD || !self.reserve(packed.move_count().into()) {
                    return packed;
                }
                self.expand(index, &packed, packed.legal_moves());
            }
            index = self.select(index);
            packed.play(self.0[index].next);
        }
    }

    fn expand<const BOARDS: usize>(
        &mut self,
        index: usize,
        packed: &Packed<BOARDS>,
        moves: impl Iterator<Item = Move>,
    ) {
        let first = self.0.len();
        self.0.extend(moves.map(|next| {
            let prior = packed.prior(next) as f32;
            let guess = 0.5 + 0.5 * prior / (prior.abs() + CLEAR_PRIOR);
            Node { total: (guess * PRIOR_VISITS).into(), next, ..Node::default() }
        }));
        self.0[index].children = (self.0.len() - first) as u16;
        self.0[index].first_child = first as u32;
    }

    /// The child with the highest upper confidence bound.
    fn select(&self, index: usize) -> usize {
        let parent = &self.0[index];
        // The bit length stands in for a logarithm, whose last digits differ between platforms.
        let exploration = EXPLORATION_CONSTANT * ((parent.visits | 1).ilog2() as f32 + 1.0).sqrt();
        let mut best = (f32::NEG_INFINITY, 0);
        for (index, child) in parent.children().zip(&self.0[parent.children()]) {
            let bound = match child.value {
                None => child.mean() + exploration / child.weight().sqrt(),
                Some(Value::Loss) => -1.0,
                Some(Value::Draw) if parent.visits.is_multiple_of(DRAW_SKIP_INTERVAL) => -0.5,
                Some(value) => value.score() as f32,
            };
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }

    /// Adds the `score` of the last node on `path` to each, and passes proofs upwards.
    fn back_up(&mut self, path: &[usize], mut score: f64) {
        let mut below_is_proven = false;
        for &index in path.iter().rev() {
            if let Some(best) = below_is_proven.then(|| self.proven_best(index)).flatten() {
                (self.0[index].value, self.0[index].plies) =
                    (best.value.map(Value::for_other), best.plies + 1);
            }
            let node = &mut self.0[index];
            (node.total, node.visits) = (node.total + score, node.visits + 1);
            (score, below_is_proven) = (1.0 - score, node.value.is_some());
        }
    }

    /// The best child, if one wins or all are proven: the shortest win or the longest loss.
    fn proven_best(&self, index: usize) -> Option<Node> {
        let children = &self.0[self.0[index].children()];
        let wins = children.iter().filter(|child| child.value == Some(Value::Win));
        let best = wins.min_by_key(|child| child.plies).or_else(|| {
            let all_proven = children.iter().all(|child| child.value.is_some());
            children.iter().filter(|_| all_proven).max_by_key(|child| (child.value, child.plies))
        });
        best.copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules::Nested;
    use crate::rules::nested::Rules;
    use crate::search::limits::{Budget, Limits};
    use crate::search::nested::endgame::Endgame;
    use crate::search::prover::Prover;
    use crate::search::solver::Solver;
    use crate::{Listing, Variant};

    fn grow(packed: &Packed<10>, nodes: u64) -> SearchTree {
        let mut budget = Budget::start(Limits::new().nodes(nodes));
        budget.allow(100, None);
        let context =
            &mut Context { budget, prover: &mut Prover::new(1 << 24), rng: &mut Rng::new(1) };
        SearchTree::grow(packed, &packed.legal_moves().collect::<Vec<_>>(), context)
    }

    /// An unfinished game with at most seven squares left to play.
    fn endgame(rules: Rules, rng: &mut Rng) -> Packed<10> {
        loop {
            let mut packed = Packed::new(rules);
            while packed.outcome.is_none() {
                if packed.playable[0] <= 7 {
                    return packed;
                }
                packed.play(packed.random_move(rng));
            }
        }
    }

    /// The solver settles most small endgames first, so the tree's own proofs need their own test.
    #[test]
    fn the_tree_proves_what_the_solver_does() {
        let rng = &mut Rng::new(1);
        for Listing { variant, .. } in Variant::LIST.repeat(60) {
            let Nested(rules) = variant.rules() else { continue };
            let packed = endgame(rules, rng);
            let budget = Budget::start(Limits::new().nodes(1_000_000));
            let context = &mut Context { budget, prover: &mut Prover::new(1 << 24), rng };
            let proof = Solver::open(Endgame::new(packed), 100, context).proof().unwrap();
            assert_eq!(grow(&packed, 1_000_000).proof().unwrap().value, proof.value);
        }
    }

    #[test]
    fn a_short_search_takes_little_memory() {
        let tree = grow(&Packed::new(Rules::ULTIMATE), 500);
        assert!(tree.0.capacity() <= 2 * tree.0.len());
    }
}
