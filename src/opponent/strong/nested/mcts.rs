//! Monte Carlo tree search, which also proves the values of the nodes that it exhausts.

use std::ops::Range;

use super::packed::Packed;
use crate::dice::Dice;
use crate::opponent::Value;
use crate::opponent::strong::inquiry::Proof;
use crate::opponent::strong::{Answer, Move, Search};

/// The most nodes, which take 192 MiB. After that the tree stays as it is and playouts go on.
const MAX_NODES: usize = (192 << 20) / size_of::<Node>();

/// The visits after which a leaf gets children.
const RIPE: u32 = 2;

/// The weight of the bonus for moves that have been tried little.
const EXPLORATION: f32 = 0.25;

/// A move's first score is a guess from its appeal, and weighs as much as this many playouts.
const GUESS_WEIGHT: f32 = 4.0;

/// The appeal at which that guess is 75%.
const CLEAR_APPEAL: f32 = 70.0;

/// The part of a leaf's score that comes from a playout. The rest comes from the odds, which are
/// blind to tactics but free of noise.
const PLAYOUT_SHARE: f64 = 0.4;

/// A move and the position after it, as the player who made the move sees them.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The sum of the scores, the guess included.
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
        self.visits as f32 + GUESS_WEIGHT
    }

    fn mean(&self) -> f32 {
        self.total as f32 / self.weight()
    }
}

/// The score of an unfinished game for the side to move.
fn evaluate<const BOARDS: usize>(packed: &Packed<BOARDS>, dice: &mut Dice) -> f64 {
    let playout = Value::of(packed.play_out(dice), packed.turn).score();
    PLAYOUT_SHARE * playout + (1.0 - PLAYOUT_SHARE) * f64::from(packed.estimate())
}

/// The nodes of the search, with the root first.
pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// Searches `moves` from `root` until the root is proven or the meter runs out.
    pub(super) fn grow<const BOARDS: usize>(
        root: &Packed<BOARDS>,
        moves: &[Move],
        search: &mut Search<'_>,
    ) -> Self {
        // Memory is not used until it is touched, and growing later could need it twice over.
        let mut tree = Self(Vec::with_capacity(MAX_NODES));
        tree.0.push(Node::default());
        tree.expand(0, root, moves.iter().copied());
        let mut path = Vec::new();
        while tree.0[0].value.is_none()
            && tree.0[0].visits < u32::MAX
            && search.meter.tick().is_ok()
        {
            let packed = tree.descend(*root, &mut path);
            let last = path[path.len() - 1];
            let score = tree.0[last]
                .value
                .map_or_else(|| 1.0 - evaluate(&packed, search.dice), Value::score);
            tree.back_up(&path, score);
        }
        tree
    }

    /// The root's value, if the search has proven it.
    pub(super) fn proof(&self) -> Option<Proof> {
        let best = self.0[0].value.and_then(|_| self.proven_best(0))?;
        Some(Proof { value: best.value?, best: best.next, length: best.plies / 2 + 1 })
    }

    /// The move that was visited most, among those that are not known to lose.
    pub(super) fn estimate(&self) -> Answer {
        let children = self.0[self.0[0].children()].iter().rev();
        let best = children.max_by_key(|child| (child.value != Some(Value::Loss), child.visits));
        let best = best.expect("an unfinished game has a move");
        Answer::estimated(best.next, best.value.map_or(best.mean().into(), Value::score))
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
            let has_room = self.0.len() + usize::from(packed.move_count()) <= MAX_NODES;
            if value.is_some() || children == 0 && !(visits >= RIPE && has_room) {
                return packed;
            }
            if children == 0 {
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
            let appeal = packed.appeal(next) as f32;
            let guess = 0.5 + 0.5 * appeal / (appeal.abs() + CLEAR_APPEAL);
            Node { total: (guess * GUESS_WEIGHT).into(), next, ..Node::default() }
        }));
        self.0[index].children = (self.0.len() - first) as u16;
        self.0[index].first_child = first as u32;
    }

    /// The child with the highest upper confidence bound.
    fn select(&self, index: usize) -> usize {
        let parent = &self.0[index];
        // The bit length stands in for a logarithm, whose last digits differ between platforms.
        let curiosity = EXPLORATION * ((parent.visits | 1).ilog2() as f32 + 1.0).sqrt();
        let mut best = (f32::NEG_INFINITY, 0);
        for (index, child) in parent.children().zip(&self.0[parent.children()]) {
            let bound = match child.value {
                None => child.mean() + curiosity / child.weight().sqrt(),
                Some(Value::Loss) => -1.0,
                // A sure draw must yield now and then, or the moves beside it are never proven.
                Some(Value::Draw) if parent.visits.is_multiple_of(8) => -0.5,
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
    use crate::board::Rules;
    use crate::opponent::strong::inquiry::Inquiry;
    use crate::opponent::strong::meter::{Budget, Meter};
    use crate::opponent::strong::nested::endgame::Endgame;
    use crate::opponent::strong::prover::Prover;

    /// The prover settles most small endgames first, so the tree's own proofs need their own test.
    #[test]
    fn the_tree_proves_what_the_prover_does() {
        let mut dice = Dice::new(1);
        for rules in [Rules::CLOSED, Rules::ULTIMATE].repeat(100) {
            let mut packed = Packed::<10>::new(rules, &[]);
            while packed.outcome.is_none() && packed.room[0] > 7 {
                packed.play(packed.random_move(&mut dice));
            }
            if packed.outcome.is_none() {
                let budget = Budget { nodes: Some(1_000_000), ..Budget::default() };
                let mut meter = Meter::start(budget.clone());
                meter.allow(100, None);
                let mut search = Search { meter, prover: &mut Prover::default(), dice: &mut dice };
                let tree =
                    Tree::grow(&packed, &packed.legal_moves().collect::<Vec<_>>(), &mut search);
                search.meter = Meter::start(budget);
                let proof = Inquiry::open(Endgame::new(packed), 100, &mut search).proof();
                assert_eq!(tree.proof().unwrap().value, proof.unwrap().value);
            }
        }
    }
}
