//! The tree of a best-first search. As in MCTS-Solver, it proves the nodes that it exhausts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::game::{Position, Value};
use crate::search::estimate::result::Estimate;
use crate::search::moves::Move;
use crate::search::nested::Packed;
use crate::search::parameters::nested::{DRAW_SKIP_INTERVAL, KEPT_BRANCHES};
use crate::search::proof::{BestMove, Solved};

/// The room that is always there: enough for the root and its children.
const MIN_NODES: usize = 1 << 10;

/// A move and the position after it, as the player who made the move sees them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The score to expect, from 0 to 1.
    pub(super) score: f32,
    /// The mean of the scores that its visits came back with.
    pub(super) mean: f32,
    /// One over the square root of the visits, counting the prior visits of its first score. It is
    /// 0 once the value is proven.
    exploration_term: f32,
    pub(super) visits: u32,
    first_child: u32,
    children: u16,
    /// Which of the children is to be visited next.
    best_child: u16,
    pub(super) mv: Move,
    pub(super) solved: Option<Solved>,
}

impl Node {
    /// A node whose first `score` counts for `prior_visits`.
    #[inline]
    pub(super) fn new(mv: Move, score: f32, prior_visits: f32) -> Self {
        let exploration_term = prior_visits.sqrt().recip();
        Self { score, mean: score, exploration_term, mv, ..Self::default() }
    }

    /// Counts a visit. Unless the value is proven, `score` becomes the node's own.
    #[inline]
    pub(super) fn visit(&mut self, score: f32, prior_visits: f32) {
        self.visits += 1;
        if self.solved.is_none() {
            (self.score, self.exploration_term) =
                (score, (self.visits as f32 + prior_visits).sqrt().recip());
        }
    }

    /// The score, less `caution` times the exploration term.
    pub(super) fn lower_bound(&self, caution: f32) -> f32 {
        self.score - caution * self.exploration_term
    }

    /// The node for a move into `packed`, if the game is over there or is won by the reply.
    #[inline]
    pub(super) fn settled<const BOARDS: usize>(mv: Move, packed: &Packed<BOARDS>) -> Option<Self> {
        let mut node = Self { mv, ..Self::default() };
        node.settle(Solved::at_once(packed)?);
        Some(node)
    }

    fn settle(&mut self, solved: Solved) {
        self.solved = Some(solved);
        (self.score, self.exploration_term) = (solved.value().score() as f32, 0.0);
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }
}

/// The root comes first, and the children of a node stand together, somewhere after it.
#[derive(Debug)]
pub(crate) struct SearchTree {
    pub(super) nodes: Vec<Node>,
    max_nodes: usize,
    /// The position at the root.
    root: Option<Position>,
    /// The nodes from the root to the one that is being visited.
    pub(super) path: Vec<usize>,
}

impl SearchTree {
    /// A tree that grows to at most `memory` bytes.
    pub(crate) fn new(memory: usize) -> Self {
        let max_nodes = (memory / size_of::<Node>()).max(MIN_NODES);
        Self { nodes: Vec::new(), max_nodes, root: None, path: Vec::new() }
    }

    /// Makes `position` the root. If an earlier search left it unproven and with a child for each
    /// of `moves`, its subtree is kept, and the children that have since been `refuted` are
    /// settled.
    pub(crate) fn set_root<const BOARDS: usize>(
        &mut self,
        position: &Position,
        moves: &[Move],
        refuted: impl Fn(Move) -> Option<Solved>,
    ) {
        let found = self.find::<BOARDS>(position).filter(|&index| {
            let children = self.children(index);
            let has = |mv: &Move| children.iter().any(|child| child.mv == *mv);
            self.nodes[index].solved.is_none() && moves.iter().all(has)
        });
        match found {
            Some(0) => {}
            Some(index) => self.compact(index),
            None => self.clear(),
        }
        for index in self.nodes[0].children() {
            let child = &mut self.nodes[index];
            if child.solved.is_none()
                && let Some(loss) = refuted(child.mv)
            {
                child.settle(loss);
            }
        }
        self.prove_from_children(0);
        self.root = Some(position.clone());
    }

    /// Leaves only a root without children.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    /// The node of `position`, if the game has gone on to it from the root.
    fn find<const BOARDS: usize>(&mut self, position: &Position) -> Option<usize> {
        let (mut earlier, mut index) = (self.root.take()?, 0);
        for &square in position.record().moves().strip_prefix(earlier.record().moves())? {
            let is_played =
                |&child: &usize| Packed::<BOARDS>::square(self.nodes[child].mv) == square;
            index = self.nodes[index].children().find(is_played)?;
            earlier.play(square).ok()?;
        }
        (earlier == *position).then_some(index)
    }

    /// Makes the node at `root` the root, and drops the children of nodes that had few visits. The
    /// rest slide to the front in the order in which they stand, so that no second tree is needed.
    fn compact(&mut self, root: usize) {
        let nodes = &mut self.nodes;
        nodes[0] = nodes[root];
        let threshold = nodes[0].visits / KEPT_BRANCHES.min((self.max_nodes / 256) as u32);
        let (mut waiting, mut len) = (BinaryHeap::from([Reverse((nodes[0].first_child, 0))]), 1);
        while let Some(Reverse((_, parent))) = waiting.pop() {
            let children = nodes[parent].children();
            nodes.copy_within(children.clone(), len);
            nodes[parent].first_child = len as u32;
            for (index, child) in (len..).zip(&mut nodes[len..len + children.len()]) {
                if child.children > 0 && child.visits > threshold {
                    waiting.push(Reverse((child.first_child, index)));
                } else {
                    (child.first_child, child.children) = (0, 0);
                }
            }
            len += children.len();
        }
        nodes.truncate(len);
    }

    /// Whether the search can go on, with room for the children of one more node. A full tree is
    /// thinned out.
    #[inline]
    pub(super) fn can_grow(&mut self, children: usize) -> bool {
        let is_open = self.nodes[0].solved.is_none() && self.nodes[0].visits < u32::MAX;
        is_open
            && (self.nodes.len() + children <= self.nodes.capacity() || self.make_room(children))
    }

    #[cold]
    fn make_room(&mut self, count: usize) -> bool {
        let (len, needed) = (self.nodes.len(), self.nodes.len() + count);
        let wanted = (2 * needed).min(self.max_nodes);
        if needed > wanted || self.nodes.try_reserve_exact(wanted - len).is_err() {
            self.compact(0);
        }
        self.nodes.len() + count <= self.nodes.capacity()
    }

    #[inline]
    pub(super) fn children(&self, index: usize) -> &[Node] {
        &self.nodes[self.nodes[index].children()]
    }

    #[inline]
    pub(super) fn expand(&mut self, index: usize, children: impl Iterator<Item = Node>) {
        let first = self.nodes.len();
        self.nodes.extend(children);
        self.nodes[index].children = (self.nodes.len() - first) as u16;
        self.nodes[index].first_child = first as u32;
    }

    /// Follows the best children from the root to a leaf or a proven node, and returns that with
    /// its position.
    #[inline]
    pub(super) fn descend<const BOARDS: usize>(
        &mut self,
        mut packed: Packed<BOARDS>,
    ) -> (usize, Packed<BOARDS>) {
        self.path.clear();
        let mut index = 0;
        loop {
            self.path.push(index);
            let parent = &self.nodes[index];
            if parent.solved.is_some() || parent.children == 0 {
                return (index, packed);
            }
            index = parent.first_child as usize + usize::from(parent.best_child);
            packed.play(self.nodes[index].mv);
        }
    }

    /// Makes the child with the highest upper confidence bound the best child, and returns the
    /// highest score. Doing this on the way up spares the way down a second look at the children.
    #[inline]
    pub(super) fn select(&mut self, index: usize, exploration: f32) -> f32 {
        const NUMBER: u32 = MIN_NODES as u32 - 1;
        let visits = self.nodes[index].visits;
        // The bit length stands in for a logarithm, whose last digits differ between platforms.
        let exploration = exploration * ((visits | 1).ilog2() as f32 + 1.0).sqrt();
        let skips_draws = visits % DRAW_SKIP_INTERVAL == DRAW_SKIP_INTERVAL - 1;
        // Positive floats are ordered as their bits are, and the lowest bits can carry the child's
        // number. So this needs no branch.
        let (mut best_bound, mut best_score) = (0, 0);
        for (number, child) in (0..).zip(self.children(index)) {
            let bound = (child.score + exploration * child.exploration_term).to_bits();
            let bound = if skips_draws && child.solved.is_some() { 0 } else { bound };
            best_bound = best_bound.max((bound | NUMBER) - number);
            best_score = best_score.max(child.score.to_bits());
        }
        self.nodes[index].best_child = (!best_bound & NUMBER) as u16;
        f32::from_bits(best_score)
    }

    /// Settles a node if one of its children wins or all are solved.
    pub(super) fn prove_from_children(&mut self, index: usize) {
        if let Some(reply) = self.proven_best(index) {
            self.nodes[index].settle(reply.previous_move());
        }
    }

    fn proven_best(&self, index: usize) -> Option<BestMove> {
        BestMove::among(self.children(index).iter().map(|child| (child.mv, child.solved)))
    }

    /// The root's best move, if the search has proven it.
    pub(crate) fn best_move(&self) -> Option<BestMove> {
        self.nodes[0].solved.and_then(|_| self.proven_best(0))
    }

    /// Whether the root's visits have just doubled, which is what counts as going deeper here.
    #[inline]
    pub(super) fn has_deepened(&self) -> bool {
        self.nodes[0].visits.is_power_of_two()
    }

    /// The line of the children that `rank` highest and are not known to lose, and its score.
    pub(super) fn estimate(&self, rank: impl Fn(&Node) -> f32) -> Estimate<Move> {
        let best_child = |parent: &Node| {
            let rank = |child: &Node| {
                if child.solved.map(Solved::value) == Some(Value::Loss) {
                    f32::MIN
                } else {
                    rank(child)
                }
            };
            let children = self.nodes[parent.children()].iter().rev();
            children.max_by(|left, right| rank(left).total_cmp(&rank(right)))
        };
        let best = best_child(&self.nodes[0]).expect("an unfinished game has a move");
        let line = std::iter::successors(Some(best), |node| best_child(node));
        let depth = self.nodes[0].visits.max(1).ilog2();
        Estimate { line: line.map(|node| node.mv).collect(), chances: best.score.into(), depth }
    }
}
