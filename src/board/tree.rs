//! The nested board: a tree in which every square is a mark or another board.

use std::ops::Range;

use super::variant::Rules;
use super::{Board, MAX_DEPTH, Outcome, Path, Player, Reason, Square, nine};

/// The node that stands for every board without a mark. It is never written to, and all its
/// children are itself, so a walk down the tree needs no test for missing boards.
const UNTOUCHED: usize = 0;
const ROOT: usize = 1;

/// One board of nine squares, at any level.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// In an innermost board, each mark's stamp. In any other, the node in each square.
    slots: [u32; 9],
    taken: [u16; 2],
    /// The squares that are taken or drawn.
    decided: u16,
    /// The squares that won this board, fixed by the move that won it.
    winning: u16,
}

impl Node {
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
    fn decide(&mut self, step: usize, outcome: Outcome) -> Option<Outcome> {
        self.decided |= 1 << step;
        if let Outcome::Won(player) = outcome {
            let taken = &mut self.taken[player.index()];
            *taken |= 1 << step;
            let lines = nine::in_lines(*taken);
            if lines != 0 && self.winning == 0 {
                self.winning = lines;
                return Some(outcome);
            }
        }
        (self.decided == nine::FULL && self.winning == 0).then_some(Outcome::Drawn)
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

/// Nested boards in an arena. A board is made by the first move in it, so memory follows the
/// moves played, and the arena is kept from one game to the next.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    rules: Rules,
    depth: usize,
    nodes: Vec<Node>,
    outcome: Option<Outcome>,
    /// The board that the next move must go in, and the length of the path to it.
    target: (Path, usize),
    wins: [[u32; MAX_DEPTH]; 2],
    innermost_decided: u64,
}

impl Tree {
    pub(super) fn new(rules: Rules, depth: usize) -> Self {
        Self::in_arena(rules, depth, Vec::new())
    }

    pub(super) fn reset(&mut self, rules: Rules, depth: usize) {
        *self = Self::in_arena(rules, depth, std::mem::take(&mut self.nodes));
    }

    fn in_arena(rules: Rules, depth: usize, mut nodes: Vec<Node>) -> Self {
        nodes.clear();
        nodes.resize(ROOT + 1, Node::default());
        Self {
            rules,
            depth,
            nodes,
            outcome: None,
            target: (Path::ROOT, 0),
            wins: [[0; MAX_DEPTH]; 2],
            innermost_decided: 0,
        }
    }

    /// Follows a path of at least one step.
    fn locate(&self, mut path: Path) -> Place {
        let (mut node, mut winning) = (ROOT, 0);
        while path.rest() != Path::ROOT {
            winning |= self.nodes[node].winning;
            node = self.nodes[node].child(path.first());
            path = path.rest();
        }
        Place { node, step: path.first(), inside_won: winning != 0 }
    }

    /// The board around `square`, and the step to it, if the square is on this board at any level.
    fn around(&self, square: Square) -> Option<(&Node, usize)> {
        (!square.is_flat() && square.path().len() <= self.depth).then(|| {
            let place = self.locate(square.path());
            (&self.nodes[place.node], place.step)
        })
    }

    /// The rules of every nested variant.
    #[inline]
    fn admit(&self, path: Path) -> Result<Place, Reason> {
        let place = self.locate(path);
        let board = &self.nodes[place.node];
        let (target, target_len) = self.target;
        if self.rules.closes && self.outcome.is_some() {
            Err(Reason::GameOver)
        } else if board.is_decided(place.step) {
            Err(Reason::Occupied)
        } else if board.winning != 0 || self.rules.closes && place.inside_won {
            Err(Reason::BoardWon)
        } else if self.rules.sends && path.prefix(target_len) != target {
            Err(Reason::WrongBoard)
        } else {
            Ok(place)
        }
    }

    /// Makes the boards on the way to a square, and returns the innermost.
    fn grow(&mut self, path: Path) -> usize {
        path.steps().take(self.depth - 1).fold(ROOT, |node, step| {
            if self.nodes[node].child(step) == UNTOUCHED {
                self.nodes[node].slots[step] = self.nodes.len() as u32;
                self.nodes.push(Node::default());
            }
            self.nodes[node].child(step)
        })
    }

    /// Carries the outcome of the innermost board on `path` outwards as far as `node`, which is
    /// `level` steps down. Returns that board's outcome if this decides it.
    fn settle(&mut self, node: usize, level: usize, path: Path, inner: Outcome) -> Option<Outcome> {
        let outcome = if level + 1 == self.depth {
            self.innermost_decided += 1;
            inner
        } else {
            let child = self.nodes[node].child(path.first());
            let below = self.settle(child, level + 1, path.rest(), inner)?;
            self.nodes[node].decide(path.first(), below)?
        };
        if let Outcome::Won(player) = outcome {
            self.wins[player.index()][level] += 1;
        }
        Some(outcome)
    }

    /// The path to `board`, cut before the first decided board on the way, and its length.
    fn open_part(&self, board: Path) -> (Path, usize) {
        let (mut node, mut len) = (&self.nodes[ROOT], 0);
        for step in board.steps() {
            if node.is_decided(step) {
                break;
            }
            node = &self.nodes[node.child(step)];
            len += 1;
        }
        (board.prefix(len), len)
    }

    fn visit_win_below(&self, node: usize, level: usize, visit: &mut impl FnMut(u32)) {
        let board = &self.nodes[node];
        for step in nine::members(board.winning) {
            if level + 1 == self.depth {
                visit(board.slots[step]);
            } else {
                self.visit_win_below(board.child(step), level + 1, visit);
            }
        }
    }
}

impl Board for Tree {
    fn fits(&self, square: Square) -> bool {
        !square.is_flat() && square.path().len() == self.depth
    }

    fn check(&self, square: Square) -> Result<(), Reason> {
        self.admit(square.path()).map(drop)
    }

    #[inline]
    fn play(&mut self, square: Square, player: Player, stamp: u32) -> Result<(), Reason> {
        let path = square.path();
        let Place { node, step, .. } = self.admit(path)?;
        let node = if node == UNTOUCHED { self.grow(path) } else { node };
        let board = &mut self.nodes[node];
        board.slots[step] = stamp;
        if let Some(inner) = board.decide(step, Outcome::Won(player))
            && let Some(outcome) = self.settle(ROOT, 0, path, inner)
        {
            self.outcome = Some(outcome);
        }
        if self.rules.sends {
            self.target = self.open_part(path.rest());
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        let (board, step) = self.around(square)?;
        board.is_decided(step).then(|| board.outcome_at(step))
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
        (len > 0 && self.outcome.is_none()).then(|| target.into())
    }

    fn area(&self) -> u64 {
        9_u64.pow(self.depth as u32)
    }

    fn square(&self, number: u64) -> Square {
        Path::numbered(number, self.depth).into()
    }

    fn candidates(&self) -> Range<u64> {
        if self.rules.closes && self.outcome.is_some() || self.innermost_decided * 9 == self.area()
        {
            return 0..0;
        }
        let (target, len) = self.target;
        let squares = 9_u64.pow((self.depth - len) as u32);
        target.number() * squares..(target.number() + 1) * squares
    }
}
