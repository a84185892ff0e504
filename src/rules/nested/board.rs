//! The nested board: a tree in which every square is a mark or another board.

#![expect(clippy::inline_always, reason = "each constant depth needs its own copy of the hot path")]

use std::ops::Range;

use super::{Rules, nine, tie_break};
use crate::rules::{Board, MAX_DEPTH, Outcome, Path, Player, Reason, Square, Turn, bits};

/// The node that stands for every board without a mark. It is never written to, and all its
/// children are itself, so a walk down the tree needs no test for missing boards.
const UNTOUCHED: usize = 0;
const ROOT: usize = 1;
/// The first of the root's nine children. Nearly every game uses them all, so they always exist.
const FIRST_LEVEL: usize = 2;

/// The arena of an empty board.
static START: [Node; FIRST_LEVEL + 9] = {
    let mut nodes = [Node::EMPTY; FIRST_LEVEL + 9];
    nodes[ROOT].slots = [2, 3, 4, 5, 6, 7, 8, 9, 10];
    nodes
};

/// One board of nine squares, at any level.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// In an innermost board, each mark's stamp. In any other, the node in each square.
    slots: [u32; 9],
    taken: [u16; 2],
    /// The squares that are taken or drawn. As a `u16` it gets loaded with its neighbour, which
    /// stalls the processor right after a store.
    decided: u32,
    /// The squares that won this board, fixed by the move that won it.
    winning: u16,
}

impl Node {
    const EMPTY: Self = Self { slots: [0; 9], taken: [0; 2], decided: 0, winning: 0 };

    fn child(&self, step: usize) -> usize {
        self.slots[step] as usize
    }

    fn is_decided(&self, step: usize) -> bool {
        self.decided >> step & 1 != 0
    }

    /// The outcome of a square that is decided.
    fn outcome_at(&self, step: usize) -> Outcome {
        [Player::X, Player::O]
            .into_iter()
            .find(|player| self.taken[player.index()] >> step & 1 != 0)
            .map_or(Outcome::Drawn, Outcome::Won)
    }

    /// Decides one square. Returns the board's own outcome if that decides the board.
    #[inline]
    fn decide(&mut self, step: usize, outcome: Outcome) -> Option<Outcome> {
        self.decided |= 1 << step;
        let lines = match outcome {
            Outcome::Won(player) => {
                self.taken[player.index()] |= 1 << step;
                nine::in_lines(self.taken[player.index()])
            }
            Outcome::Drawn => 0,
        };
        if lines == 0 && self.decided != u32::from(nine::FULL) || self.winning != 0 {
            return None;
        }
        self.winning = lines;
        Some(if lines == 0 { Outcome::Drawn } else { outcome })
    }
}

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

    pub(crate) fn reset(&mut self, rules: Rules, depth: usize) {
        let rules = rules.at_depth(depth);
        *self = Self { rules, depth, nodes: std::mem::take(&mut self.nodes), ..Self::default() };
        self.nodes.clear();
        self.nodes.extend_from_slice(&START);
    }

    /// Follows a path of `len` steps, which is at least one.
    #[inline(always)]
    fn locate(&self, mut path: Path, len: usize) -> Place {
        let (mut node, mut winning) = (ROOT, 0);
        for level in 1..len {
            winning |= self.nodes[node].winning;
            node = if level == 1 {
                FIRST_LEVEL + path.first()
            } else {
                self.nodes[node].child(path.first())
            };
            path = path.rest();
        }
        Place { node, step: path.first(), inside_won: winning != 0 }
    }

    /// The board around `square`, and the step to it, if the square is on this board at any level.
    fn around(&self, square: Square) -> Option<(&Node, usize)> {
        (!square.is_flat() && square.path().len() <= self.depth).then(|| {
            let place = self.locate(square.path(), square.path().len());
            (&self.nodes[place.node], place.step)
        })
    }

    /// The rules of every nested variant.
    #[inline(always)]
    fn admit(&self, path: Path, rules: Rules, depth: usize) -> Result<Place, Reason> {
        let place = self.locate(path, depth);
        let board = &self.nodes[place.node];
        let (target, target_len) = self.target;
        if rules.closes && self.decision.is_some() {
            Err(Reason::GameOver)
        } else if board.is_decided(place.step) {
            Err(Reason::Occupied)
        } else if board.winning != 0 || rules.closes && place.inside_won {
            Err(Reason::BoardWon)
        } else if rules.sends && path.prefix(target_len) != target {
            Err(Reason::WrongBoard)
        } else {
            Ok(place)
        }
    }

    #[inline(always)]
    fn mark(&mut self, path: Path, turn: Turn, rules: Rules, depth: usize) -> Result<(), Reason> {
        let Place { node, step, .. } = self.admit(path, rules, depth)?;
        let node = if depth > 2 && node == UNTOUCHED { self.grow(path) } else { node };
        let board = &mut self.nodes[node];
        board.slots[step] = turn.stamp;
        if let Some(inner) = board.decide(step, Outcome::Won(turn.player))
            && let Some(outcome) = self.settle(path, depth, inner)
        {
            let is_tie = rules.breaks_ties && outcome == Outcome::Drawn;
            self.decision = Some((if is_tie { self.break_tie() } else { outcome }, turn.stamp));
        }
        if rules.sends {
            self.target = self.open_part(path.rest(), depth - 1);
        }
        Ok(())
    }

    /// Decides a game that has no line. All the winner's boards then count as winning ones.
    #[cold]
    fn break_tie(&mut self) -> Outcome {
        let root = &mut self.nodes[ROOT];
        let outcome = tie_break(root.taken);
        if let Outcome::Won(player) = outcome {
            root.winning = root.taken[player.index()];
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
        first.play_each(moves, |square, turn| self.mark(square.path(), turn, rules, depth))
    }

    /// Makes the boards on the way to a square, and returns the innermost.
    #[cold]
    fn grow(&mut self, path: Path) -> usize {
        path.steps().take(self.depth - 1).fold(ROOT, |node, step| {
            if self.nodes[node].child(step) == UNTOUCHED {
                self.nodes[node].slots[step] = self.nodes.len() as u32;
                self.nodes.push(Node::EMPTY);
            }
            self.nodes[node].child(step)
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

    /// A path of `len` steps, cut before the first decided board on the way, and its new length.
    #[inline(always)]
    fn open_part(&self, path: Path, len: usize) -> (Path, usize) {
        let (mut node, mut rest) = (ROOT, path);
        let (mut is_open, mut open_len) = (true, 0);
        for _ in 0..len {
            is_open &= !self.nodes[node].is_decided(rest.first());
            open_len += usize::from(is_open);
            node = self.nodes[node].child(rest.first());
            rest = rest.rest();
        }
        (path.prefix(open_len), open_len)
    }

    /// Appends the decided squares of the board that `path` leads to, and of those inside it.
    fn list_decided(&self, node: usize, path: Path, decided: &mut Vec<(Square, Outcome)>) {
        let (board, level) = (&self.nodes[node], path.len());
        for step in 0..9 {
            let path = path.then(level, step);
            if board.is_decided(step) {
                decided.push((path.into(), board.outcome_at(step)));
            }
            if level + 1 < self.depth && board.child(step) != UNTOUCHED {
                self.list_decided(board.child(step), path, decided);
            }
        }
    }

    fn visit_win_below(&self, node: usize, level: usize, visit: &mut impl FnMut(u32)) {
        let board = &self.nodes[node];
        let slots = bits::members(board.winning).map(|step| board.slots[step]);
        if level + 1 == self.depth {
            slots.for_each(visit);
        } else {
            slots.for_each(|child| self.visit_win_below(child as usize, level + 1, visit));
        }
    }
}

impl Board for NestedBoard {
    fn fits(&self, square: Square) -> bool {
        !square.is_flat() && square.path().len() == self.depth
    }

    fn check(&self, square: Square) -> Result<(), Reason> {
        self.admit(square.path(), self.rules, self.depth).map(drop)
    }

    fn play(&mut self, moves: &[Square], first: Turn) -> Result<(), (Turn, Reason)> {
        match (self.rules, self.depth) {
            (Rules::FREE, 2) => self.mark_all(moves, first, || (Rules::FREE, 2)),
            (Rules::ULTIMATE, 2) => self.mark_all(moves, first, || (Rules::ULTIMATE, 2)),
            (rules, 2) => self.mark_all(moves, first, || (rules, 2)),
            (rules, 3) => self.mark_all(moves, first, || (rules, 3)),
            (rules, depth) => self.mark_all(moves, first, || (rules, depth)),
        }
    }

    fn decision(&self) -> Option<(Outcome, u32)> {
        self.decision
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        let (board, step) = self.around(square)?;
        board.is_decided(step).then(|| board.outcome_at(step))
    }

    fn decided(&self) -> Vec<(Square, Outcome)> {
        let mut decided = Vec::new();
        self.list_decided(ROOT, Path::ROOT, &mut decided);
        decided
    }

    fn is_winning(&self, square: Square) -> bool {
        self.around(square).is_some_and(|(board, step)| board.winning >> step & 1 != 0)
    }

    fn visit_win(&self, visit: &mut impl FnMut(u32)) {
        self.visit_win_below(ROOT, 0, visit);
    }

    fn wins(&self, player: Player) -> &[u32] {
        &self.wins[player.index()][..self.depth]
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
        if self.rules.closes && self.decision.is_some() || self.innermost_decided * 9 == self.area()
        {
            return 0..0;
        }
        let (target, len) = self.target;
        let squares = 9_u64.pow((self.depth - len) as u32);
        target.number() * squares..(target.number() + 1) * squares
    }
}
