//! Best-first search on a network's evaluation, with no playouts.
//!
//! Each visit evaluates all the children of a leaf. A node's score mixes minimax, which is quick to
//! see tactics, with the mean of its visits, which evens out the network's errors. Near the leaves
//! the search is greedy. The more visits a node has, the more it explores and trusts minimax.
//!
//! A node that has had many visits gets several more at a time. That spares most of the way from the
//! root and back, and keeps each position close to the one that was evaluated before it.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::network::{Evaluator, Network, squash};
use super::tree::{Node, SearchTree};
use crate::rng::{Rng, splitmix64};
use crate::rules::bits;
use crate::search::estimate::result::{Estimate, OnDepth, chances_of};
use crate::search::limits::Budget;
use crate::search::moves::Move;
use crate::search::nested::{Packed, join};
use crate::search::parameters::best_first::{
    BATCH_SHARE, OPENING_NOISE, OPENING_SQUARES, Tuning, calibration,
};
use crate::search::proof::Solved;

/// Grows the tree for a real game, which wants varied openings and calibrated chances.
pub(crate) fn search<const BOARDS: usize>(
    tree: &mut SearchTree,
    root: &Packed<BOARDS>,
    moves: &[Move],
    (network, tuning): (&Network, Tuning),
    rng: &mut Rng,
    budget: &mut Budget,
    on_depth: OnDepth<'_, Move>,
) -> Estimate<Move> {
    let calibrated = |estimate: Estimate<Move>| {
        let [linear, cubic] = calibration(root.breaks_ties);
        let logit = (estimate.chances / (1.0 - estimate.chances)).ln();
        Estimate { chances: chances_of(logit * (linear + cubic * logit * logit)), ..estimate }
    };
    let on_depth = &mut |estimate, nodes| on_depth(calibrated(estimate), nodes);
    let mut estimate = grow(tree, root, moves, (network, tuning), budget, on_depth);
    if root.playable[0] >= OPENING_SQUARES {
        let salt = rng.below(u64::MAX);
        let share = |mv| splitmix64(salt ^ u64::from(mv)) as f32 / u64::MAX as f32;
        estimate = tree
            .estimate(|child| child.lower_bound(tuning.caution) + OPENING_NOISE * share(child.mv));
    }
    calibrated(estimate)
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
    let explorations = std::array::from_fn(|doublings| {
        let size = (doublings + 1) as f32 / 9.0;
        tuning.exploration * size * size.sqrt()
    });
    let evaluator = Evaluator::new(network);
    let mut search = BestFirst { tree, evaluator, tuning, explorations, budget };
    if search.tree.children(0).is_empty() {
        search.expand(0, root);
        search.tree.narrow_root(moves);
    }
    search.select(0);
    while search.tree.can_grow(root.playable[0].into()) {
        let depth = search.tree.depth();
        if search.visit(0, root, batch(&search.tree.nodes[0])).count == 0 {
            break;
        }
        if search.tree.depth() > depth {
            on_depth(search.tree.estimate(rank), search.budget.nodes());
        }
    }
    tree.estimate(rank)
}

/// How many visits a node may get at a time.
fn batch(node: &Node) -> u32 {
    (1 + node.visits / BATCH_SHARE).min(u32::MAX - node.visits)
}

/// Some visits to a node, and the sum of the scores that they came back with.
#[derive(Clone, Copy, Default)]
struct Visits {
    count: u32,
    total: f32,
}

struct BestFirst<'a> {
    tree: &'a mut SearchTree,
    evaluator: Evaluator<'a>,
    tuning: Tuning,
    /// The weight of the exploration terms, by how often the parent's visits have doubled.
    explorations: [f32; u32::BITS as usize],
    budget: &'a mut Budget,
}

impl BestFirst<'_> {
    /// Makes `wanted` visits to the node at `index`, whose position is `packed`. It makes fewer if
    /// the node is proven, the tree is full or the budget runs out.
    fn visit<const BOARDS: usize>(
        &mut self,
        index: usize,
        packed: &Packed<BOARDS>,
        wanted: u32,
    ) -> Visits {
        let mut all = Visits::default();
        while all.count < wanted {
            let below = if let Some(child) = self.tree.best_child(index) {
                let (mut after, node) = (*packed, &self.tree.nodes[child]);
                after.play(node.mv);
                let below = self.visit(child, &after, batch(node).min(wanted - all.count));
                if below.count == 0 {
                    break;
                }
                if self.tree.nodes[child].solved.is_some() {
                    self.tree.prove_from_children(index);
                }
                Some(below)
            } else if self.tree.has_room(packed.move_count().into()) && self.budget.tick().is_ok() {
                if self.tree.nodes[index].solved.is_none() {
                    self.expand(index, packed);
                    self.tree.prove_from_children(index);
                }
                None
            } else {
                break;
            };
            let Visits { count, total } = self.back_up(index, below);
            all = Visits { count: all.count + count, total: all.total + total };
            if self.tree.nodes[index].solved.is_some() {
                break;
            }
        }
        all
    }

    fn expand<const BOARDS: usize>(&mut self, index: usize, packed: &Packed<BOARDS>) {
        let first = self.tree.nodes.len();
        dispatch!(Level::new(), simd => self.add_children(simd, packed));
        self.tree.adopt(index, first);
    }

    #[simd]
    fn add_children<S: Simd, const BOARDS: usize>(&mut self, simd: S, packed: &Packed<BOARDS>) {
        let Self { tree: SearchTree { nodes, .. }, evaluator, tuning, .. } = self;
        let first = nodes.len();
        evaluator.prepare(simd, packed);
        // A network plays at depth 2, where the outer board stands for a free move.
        let boards = if packed.target == 0 { 1..BOARDS } else { packed.target..packed.target + 1 };
        for board in boards.filter(|&board| packed.playable[board] > 0) {
            for mv in bits::members(packed.empty(board)).map(|step| join(board, step)) {
                let mut after = *packed;
                after.play(mv);
                nodes.push(match Solved::at_once(&after) {
                    Some(solved) => Node::settled(mv, solved),
                    None => Node::new(mv, evaluator.output(simd, &after, mv), tuning.first_term),
                });
            }
        }
        // In a loop of their own, the square roots and divisions do not wait for each other.
        for node in nodes[first..].iter_mut().filter(|node| node.solved.is_none()) {
            node.score = squash(-tuning.sharpness * node.score);
            node.mean = node.score;
        }
    }

    /// Chooses the child to visit next, and returns the highest score of any child.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the tree search is slower if it is called")]
    fn select(&mut self, index: usize) -> f32 {
        let node = &self.tree.nodes[index];
        let (exploration, lead) = (self.explorations[node.doublings()], 2.0 * node.score - 1.0);
        self.tree.select(index, exploration * (1.0 - self.tuning.fading * lead * lead))
    }

    /// Scores a node anew after some visits to a child `below` it, or else after one that ends at
    /// the node itself. Returns the visits as its parent is to count them.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the tree search is slower if it is called")]
    fn back_up(&mut self, index: usize, below: Option<Visits>) -> Visits {
        let Tuning { surprise, minimax_weight, minimax_growth, prior_visits, smoothing, .. } =
            self.tuning;
        let count = below.map_or(1, |below| below.count);
        self.tree.nodes[index].visits += count;
        let (minimax, weight) = (1.0 - self.select(index), count as f32);
        let node = &mut self.tree.nodes[index];
        if node.solved.is_some() {
            return Visits { count, total: weight * node.score };
        }
        let total = below.map_or(minimax, |below| weight - below.total);
        node.mean += (total - weight * node.mean) / (node.visits as f32 + prior_visits);
        let (gap, trust) =
            (minimax - node.mean, minimax_weight + minimax_growth * node.doublings() as f32);
        node.score = node.mean + trust.clamp(0.0, 1.0) * gap;
        node.exploration_term = (1.0 - surprise * gap).max(0.0) / (node.visits as f32).sqrt();
        Visits { count, total: total + smoothing * (weight * node.score - total) }
    }
}
