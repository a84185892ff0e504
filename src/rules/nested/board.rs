//! The nested board: a tree in which every square is a mark or another board.

#![expect(clippy::inline_always, reason = "each constant depth needs its own copy of the hot path")]

use std::ops::Range;

use super::node::Node;
use super::{Playable, Rules, nine, tie_break};
use crate::rules::{Board, BothWon, MAX_DEPTH, Outcome, Path, Player, Reason, Square, Turn, bits};

/// The node that stands for every board without a mark. It is never written to, and all its
/// children are itself, so a walk down the tree needs no test for missing boards.
const UNTOUCHED: usize = 0;
const ROOT: usize = 1;
/// The first of the root's nine children. Nearly every game uses them all, so they always exist.
const FIRST_LEVEL: usize = 2;

/// The nodes that always exist. A step is four bits, so with room for sixteen at the first level
/// the compiler can drop the bounds checks there.
const FIXED_NODES: usize = FIRST_LEVEL + 16;

/// Where a path ends.
struct Place {
    /// The board that holds the path's last step.
    node: usize,
    step: usize,
    /// Whether a board further out has a winner.
    inside_won: bool,
}

/// Nested boards in an arena. A deep board is made by the first move in it, so memory follows the
/// moves played, and the arena is kept from one game to the next.
///
/// The methods on the hot path take the rules and the depth as arguments, so that constants can
/// unroll and prune them.
#[derive(Clone, Debug, Default)]
pub(crate) struct NestedBoard {
    rules: Rules,
    depth: usize,
    nodes: Vec<Node>,
    /// Nine for each node. In an innermost board, each mark's stamp. In any other below the root,
    /// the node in each square.
    slots: Vec<u32>,
    decision: Option<(Outcome, u32)>,
    /// The board that the next move must go in, and the length of the path to it.
    target: (Path, usize),
    wins: [[u32; MAX_DEPTH]; 2],
    innermost_decided: u64,
}

impl NestedBoard {
    pub(crate) fn new(rules: Rules, depth: usize) -> Self {
        let mut tree = Self::default();
        tree.reset(rules, depth);
        tree
    }

    #[inline]
    pub(crate) fn reset(&mut self, rules: Rules, depth: usize) {
        let Self { nodes, slots, decision, target, wins, innermost_decided, .. } = self;
        (*decision, *target, *wins, *innermost_decided) = Default::default();
        nodes.clear();
        nodes.extend_from_slice(&[Node::default(); FIXED_NODES]);
        // Old stamps are never read, but old children would be.
        if depth > 2 {
            slots.clear();
        }
        slots.resize(9 * FIXED_NODES + 16, 0);
        (self.rules, self.depth) = (rules.at_depth(depth), depth);
    }

    /// The board in a square of a board of boards.
    #[inline(always)]
    fn child(&self, node: usize, step: usize) -> usize {
        if node == ROOT { FIRST_LEVEL + step } else { self.slots[9 * node + step] as usize }
    }

    /// Follows a path of `len` steps, which is at least one.
    #[inline(always)]
    fn locate(&self, path: Path, len: usize) -> Place {
        let (mut node, mut inside_won) = (ROOT, false);
        for level in 0..len - 1 {
            inside_won |= self.nodes[node].is_won();
            node = self.child(node, path.step(level));
        }
        Place { node, step: path.step(len - 1), inside_won }
    }

    /// The board around `square`, and the step to it, if the square is on this board at any level.
    fn around(&self, square: Square) -> Option<(Node, usize)> {
        (!square.is_flat() && square.path().len() <= self.depth).then(|| {
            let place = self.locate(square.path(), square.path().len());
            (self.nodes[place.node], place.step)
        })
    }

    /// The rules of every nested variant.
    #[inline(always)]
    fn admit(&self, path: Path, rules: Rules, depth: usize) -> Result<Place, Reason> {
        let place = self.locate(path, depth);
        let board = self.nodes[place.node];
        let (target, target_len) = self.target;
        let is_playable = match rules.playable {
            Playable::UnwonInnermost => board.is_open(place.step),
            Playable::Undecided => board.is_open(place.step) && !place.inside_won,
            Playable::Unfilled => !board.is_decided(place.step),
        };
        if rules.ends_with_result() && self.decision.is_some() {
            Err(Reason::GameOver)
        } else if !is_playable {
            Err(if board.is_decided(place.step) { Reason::Occupied } else { Reason::BoardWon })
        } else if rules.sends && path.prefix(target_len) != target {
            Err(Reason::WrongBoard)
        } else {
            Ok(place)
        }
    }

    #[inline(always)]
    fn mark(
        &mut self,
        path: Path,
        turn: Turn,
        rules: Rules,
        depth: usize,
    ) -> Result<(), (Turn, Reason)> {
        let place = self.admit(path, rules, depth).map_err(|why| (turn, why))?;
        self.put(path, &place, turn, rules, depth);
        self.send(path, rules, depth);
        Ok(())
    }

    /// Puts a mark at the end of `path`, and decides the boards that it decides.
    #[inline(always)]
    fn put(
        &mut self,
        path: Path,
        &Place { node, step, .. }: &Place,
        turn: Turn,
        rules: Rules,
        depth: usize,
    ) {
        let node = if depth > 2 && node == UNTOUCHED { self.grow(path) } else { node };
        let decided = self.nodes[node].decide(step, Outcome::Won(turn.player));
        self.slots[9 * node + step] = turn.stamp;
        if let Some(inner) = decided
            && let Some(outcome) = self.settle(path, depth, inner)
        {
            let is_tie = rules.breaks_ties && outcome == Outcome::Drawn;
            self.decision = Some((if is_tie { self.break_tie() } else { outcome }, turn.stamp));
        }
        if rules.playable == Playable::Unfilled && self.nodes[node].is_all_decided() {
            self.fill(path);
        }
    }

    /// Notes that the innermost board on `path` is full, and so each board that it fills in turn.
    #[cold]
    fn fill(&mut self, path: Path) {
        for level in (1..self.depth).rev() {
            let Place { node, step, .. } = self.locate(path, level);
            if !self.nodes[node].fill(step) {
                break;
            }
        }
    }

    #[inline(always)]
    fn send(&mut self, last: Path, rules: Rules, depth: usize) {
        if rules.sends {
            self.target = self.open_part(last.rest(), rules, depth - 1);
        }
    }

    /// Decides a game that has no line. All the winner's boards then count as winning ones.
    #[cold]
    fn break_tie(&mut self) -> Outcome {
        let root = &mut self.nodes[ROOT];
        let outcome = tie_break([Player::X, Player::O].map(|player| root.taken(player)));
        if let Outcome::Won(player) = outcome {
            root.win_with(root.taken(player));
            self.wins[player.index()][0] += 1;
        }
        outcome
    }

    /// The `setting` is a closure so that each constant one gets a loop of its own.
    #[inline(never)]
    fn mark_all(
        &mut self,
        moves: &[Square],
        first: Turn,
        setting: impl Fn() -> (Rules, usize),
    ) -> Result<(), (Turn, Reason)> {
        let (rules, depth) = setting();
        assert!(self.nodes.len() >= FIXED_NODES && self.slots.len() >= 9 * FIXED_NODES + 16);
        // Taking the moves in pairs makes each one's player a constant.
        let (lead, rest) = moves.split_at(first.player.index().min(moves.len()));
        let (pairs, last) = rest.as_chunks();
        let mut stamp = first.stamp;
        if let &[o] = lead {
            self.mark(o.path(), Turn { player: Player::O, stamp }, rules, depth)?;
            stamp += 1;
        }
        for &[x, o] in pairs {
            self.mark(x.path(), Turn { player: Player::X, stamp }, rules, depth)?;
            self.mark(o.path(), Turn { player: Player::O, stamp: stamp + 1 }, rules, depth)?;
            stamp += 2;
        }
        if let &[x] = last {
            self.mark(x.path(), Turn { player: Player::X, stamp }, rules, depth)?;
        }
        Ok(())
    }

    /// Makes the boards on the way to a square, and returns the innermost.
    #[cold]
    fn grow(&mut self, path: Path) -> usize {
        path.steps().take(self.depth - 1).fold(ROOT, |node, step| {
            if self.child(node, step) == UNTOUCHED {
                self.slots[9 * node + step] = self.nodes.len() as u32;
                self.nodes.push(Node::default());
                self.slots.extend_from_slice(&[0; 9]);
            }
            self.child(node, step)
        })
    }

    /// Carries the `outcome` of the innermost board on `path` outwards, as far as it decides
    /// boards. Returns the game's outcome if it decides them all.
    #[inline(always)]
    fn settle(&mut self, path: Path, depth: usize, mut outcome: Outcome) -> Option<Outcome> {
        self.innermost_decided += 1;
        for level in (0..depth).rev() {
            if let Outcome::Won(player) = outcome {
                self.wins[player.index()][level] += 1;
            }
            if level > 0 {
                let Place { node, step, .. } = self.locate(path, level);
                outcome = self.nodes[node].decide(step, outcome)?;
            }
        }
        Some(outcome)
    }

    /// A path of `len` steps, cut before the first board that takes no moves, and its new length.
    #[inline(always)]
    fn open_part(&self, path: Path, rules: Rules, len: usize) -> (Path, usize) {
        let (mut node, mut is_open, mut open_len) = (ROOT, true, 0);
        for step in (0..len).map(|level| path.step(level)) {
            is_open &= !match rules.playable {
                Playable::UnwonInnermost | Playable::Undecided => self.nodes[node].is_decided(step),
                Playable::Unfilled => self.nodes[node].is_full(step),
            };
            open_len += usize::from(is_open);
            node = self.child(node, step);
        }
        (path.prefix(open_len), open_len)
    }

    /// Appends the decided squares of the board that `path` leads to, and of those inside it.
    fn list_decided(&self, node: usize, path: Path, decided: &mut Vec<(Square, Outcome)>) {
        let level = path.len();
        for step in 0..9 {
            let path = path.then(level, step);
            decided.extend(self.nodes[node].outcome_at(step).map(|outcome| (path.into(), outcome)));
            if level + 1 < self.depth && self.child(node, step) != UNTOUCHED {
                self.list_decided(self.child(node, step), path, decided);
            }
        }
    }

    /// Calls `visit` with each winning board that is `levels` inside `node`.
    fn visit_winning(&self, node: usize, levels: usize, visit: &mut impl FnMut(usize)) {
        if levels == 0 {
            return visit(node);
        }
        for step in bits::members(self.nodes[node].winning()) {
            let child = self.child(node, step);
            if levels == 1 { visit(child) } else { self.visit_winning(child, levels - 1, visit) }
        }
    }
}

impl Board for NestedBoard {
    fn fits(&self, square: Square) -> bool {
        !square.is_flat() && square.path().len() == self.depth
    }

    fn check(&self, square: Square, _: Player) -> Result<(), Reason> {
        self.admit(square.path(), self.rules, self.depth).map(drop)
    }

    fn play(&mut self, moves: &[Square], first: Turn) -> Result<(), (Turn, Reason)> {
        match (self.rules, self.depth) {
            (Rules::FREE, 2) => self.mark_all(moves, first, || (Rules::FREE, 2)),
            (Rules::ULTIMATE, 2) => self.mark_all(moves, first, || (Rules::ULTIMATE, 2)),
            (Rules::CLOSED, 2) => self.mark_all(moves, first, || (Rules::CLOSED, 2)),
            (Rules::CODINGAME, 2) => self.mark_all(moves, first, || (Rules::CODINGAME, 2)),
            (Rules::FREE, 3) => self.mark_all(moves, first, || (Rules::FREE, 3)),
            (rules, 2) => self.mark_all(moves, first, || (rules, 2)),
            (Rules::ULTIMATE, 3) => self.mark_all(moves, first, || (Rules::ULTIMATE, 3)),
            (Rules::FREE, depth) => self.mark_all(moves, first, || (Rules::FREE, depth)),
            (rules, 3) => self.mark_all(moves, first, || (rules, 3)),
            (rules, depth) => self.mark_all(moves, first, || (rules, depth)),
        }
    }

    fn set_up(
        &mut self,
        marks: &[(Square, Player)],
        _: Player,
        last: Option<Square>,
    ) -> Result<(), BothWon> {
        let (rules, depth) = (self.rules, self.depth);
        for (stamp, &(square, player)) in (0..).zip(marks) {
            let place = self.locate(square.path(), depth);
            self.put(square.path(), &place, Turn { player, stamp }, rules, depth);
        }
        if let Some(last) = last {
            self.send(last.path(), rules, depth);
        }
        for (path, len) in
            marks.iter().flat_map(|(square, _)| (1..=depth).map(|len| (square.path(), len)))
        {
            let board = self.nodes[self.locate(path, len).node];
            if [Player::X, Player::O].iter().all(|&player| nine::in_lines(board.taken(player)) != 0)
            {
                return Err((len > 1).then(|| path.prefix(len - 1).into()));
            }
        }
        Ok(())
    }

    fn decision(&self) -> Option<(Outcome, u32)> {
        self.decision
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        let (board, step) = self.around(square)?;
        board.outcome_at(step)
    }

    fn decided(&self) -> Vec<(Square, Outcome)> {
        let mut decided = Vec::new();
        self.list_decided(ROOT, Path::ROOT, &mut decided);
        decided
    }

    fn is_winning(&self, square: Square) -> bool {
        self.around(square).is_some_and(|(board, step)| board.winning() >> step & 1 != 0)
    }

    #[inline]
    fn visit_win(&self, visit: &mut impl FnMut(u32)) {
        self.visit_winning(ROOT, self.depth - 1, &mut |node| {
            let stamps = &self.slots[9 * node..][..9];
            bits::members(self.nodes[node].winning()).for_each(|step| visit(stamps[step]));
        });
    }

    #[inline]
    fn wins(&self, player: Player, wins: &mut Vec<u32>) {
        // Copying every level and cutting the list short is quicker than copying a few.
        wins.clear();
        wins.extend_from_slice(&self.wins[player.index()]);
        wins.truncate(self.depth);
    }

    fn sent_to(&self) -> Option<Square> {
        let (target, len) = self.target;
        (len > 0 && self.decision.is_none()).then(|| target.into())
    }

    fn area(&self) -> u64 {
        9_u64.pow(self.depth as u32)
    }

    fn square(&self, number: u64) -> Square {
        Path::numbered(number, self.depth).into()
    }

    fn candidates(&self) -> Range<u64> {
        if self.rules.ends_with_result() && self.decision.is_some()
            || self.innermost_decided * 9 == self.area()
        {
            return 0..0;
        }
        let (target, len) = self.target;
        let squares = 9_u64.pow((self.depth - len) as u32);
        target.number() * squares..(target.number() + 1) * squares
    }
}
