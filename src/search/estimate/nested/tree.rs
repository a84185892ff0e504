//! The tree of a best-first search. As in MCTS-Solver, it proves the nodes that it exhausts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::game::{Position, Value};
use crate::search::estimate::result::Estimate;
use crate::search::moves::Move;
use crate::search::nested::Packed;
use crate::search::parameters::nested::{DRAW_SKIP_INTERVAL, KEPT_BRANCHES};
use crate::search::proof::Solved;

/// The room that is always there: enough for the root and its children.
const MIN_NODES: usize = 1 << 10;

/// A move and the position after it, as the player who made the move sees them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The score to expect, from 0 to 1.
    pub(super) score: f32,
    /// The mean of the scores that its visits came back with.
    pub(super) mean: f32,
    /// About one over the square root of the visits. It is 0 once the value is proven.
    pub(super) exploration_term: f32,
    pub(super) visits: u32,
    first_child: u32,
    children: u16,
    /// Which of the children is to be visited next.
    best_child: u16,
    pub(super) mv: Move,
    pub(super) solved: Option<Solved>,
}

impl Node {
    #[inline]
    pub(super) fn new(mv: Move, score: f32, exploration_term: f32) -> Self {
        Self { score, mean: score, exploration_term, mv, ..Self::default() }
    }

    /// How often its visits have doubled. This stands in for a logarithm, whose last digits differ
    /// between platforms.
    #[inline]
    pub(super) fn doublings(&self) -> usize {
        (self.visits | 1).ilog2() as usize
    }

    /// The score, less `caution` times the exploration term.
    pub(super) fn lower_bound(&self, caution: f32) -> f32 {
        self.score - caution * self.exploration_term
    }

    /// The node for a move whose value is known without a search.
    pub(super) fn settled(mv: Move, solved: Solved) -> Self {
        let mut node = Self { mv, ..Self::default() };
        node.settle(solved);
        node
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
}

impl SearchTree {
    /// A tree that grows to at most `memory` bytes.
    pub(crate) fn new(memory: usize) -> Self {
        let max_nodes = (memory / size_of::<Node>()).max(MIN_NODES);
        Self { nodes: Vec::new(), max_nodes, root: None }
    }

    /// Makes `position` the root, with only these `moves`. If an earlier search left it unproven and
    /// with a child for each of them, their subtrees are kept.
    pub(crate) fn set_root<const BOARDS: usize>(&mut self, position: &Position, moves: &[Move]) {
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
        self.narrow_root(moves);
        self.root = Some(position.clone());
    }

    /// Drops the root's children that are not among `moves`, and proves the root from the rest.
    pub(super) fn narrow_root(&mut self, moves: &[Move]) {
        let children = self.nodes[0].children();
        let children = &mut self.nodes[children];
        children.sort_by_key(|child| !moves.contains(&child.mv));
        self.nodes[0].children = children.len().min(moves.len()) as u16;
        self.prove_from_children(0);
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
        is_open && (self.has_room(children) || self.make_room(children))
    }

    #[inline]
    pub(super) fn has_room(&self, children: usize) -> bool {
        self.nodes.len() + children <= self.nodes.capacity()
    }

    #[cold]
    fn make_room(&mut self, count: usize) -> bool {
        let (len, needed) = (self.nodes.len(), self.nodes.len() + count);
        let wanted = (2 * needed).min(self.max_nodes);
        if needed > wanted || self.nodes.try_reserve_exact(wanted - len).is_err() {
            self.compact(0);
        }
        self.has_room(count)
    }

    #[inline]
    pub(super) fn children(&self, index: usize) -> &[Node] {
        &self.nodes[self.nodes[index].children()]
    }

    /// Makes the nodes from `first` to the end the children of the one at `index`.
    #[inline]
    pub(super) fn adopt(&mut self, index: usize, first: usize) {
        self.nodes[index].children = (self.nodes.len() - first) as u16;
        self.nodes[index].first_child = first as u32;
    }

    /// The child to visit next, unless the node is a leaf or is proven.
    #[inline]
    pub(super) fn best_child(&self, index: usize) -> Option<usize> {
        let Node { solved, children, first_child, best_child, .. } = self.nodes[index];
        (solved.is_none() && children > 0).then(|| first_child as usize + usize::from(best_child))
    }

    /// Makes the child with the highest upper confidence bound the best child, and returns the
    /// highest score. Doing this on the way up spares the way down a second look at the children.
    #[inline]
    pub(super) fn select(&mut self, index: usize, exploration: f32) -> f32 {
        const NUMBER: u32 = MIN_NODES as u32 - 1;
        let visits = self.nodes[index].visits;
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
        if let Some(solved) = Solved::from_replies(self.children(index).iter().map(|it| it.solved))
        {
            self.nodes[index].settle(solved);
        }
    }

    #[cfg(feature = "training")]
    pub(crate) fn is_solved(&self) -> bool {
        self.nodes[0].solved.is_some()
    }

    /// The root's moves whose values the search has proven.
    pub(crate) fn solved_moves(&self) -> impl Iterator<Item = (Move, Solved)> {
        self.children(0).iter().filter_map(|child| Some((child.mv, child.solved?)))
    }

    /// How often the root's visits have doubled, which is what counts as depth here.
    #[inline]
    pub(super) fn depth(&self) -> u32 {
        self.nodes[0].doublings() as u32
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
        let line = line.map(|node| node.mv).collect();
        Estimate { line, chances: best.score.into(), depth: self.depth() }
    }
}
