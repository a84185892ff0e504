//! A flat position that keeps both players' pattern on every empty square up to date.

use multiversion::multiversion;

use super::network::{LANES, Network, Sums};
use super::pattern::{PATTERN_OF, PATTERN_WITH_FOULS, Pattern, Threat};
use super::shape::{Line, SQUARES, STRIDE, Shape, Shapes, Window};
use crate::rng::splitmix64;
use crate::rules::flat::{Rules, Stones};
use crate::rules::{Player, Point, bits};
use crate::search::moves::Move;

/// The difference between neighbouring squares along a row, a column and the two diagonals.
const STEPS: [isize; 4] = [1, 32, 33, -31];

/// The squares that count as near a mark, for each of the seven rows around it: those within two
/// steps, and those three away in a line.
const NEAR: [u64; 7] = [0x49, 0x3E, 0x3E, 0x7F, 0x3E, 0x3E, 0x49];

/// The length of line that the network was trained on. For any other, only its linear part holds.
const TRAINED_LINE: u8 = 5;

/// A set of squares, with a bit mask for each row.
type Rows = [u32; STRIDE];

/// An empty square's shapes for each player, four bits for each direction, and their patterns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
struct Spot {
    shapes: [u16; 2],
    patterns: [Pattern; 2],
}

/// The part of the position that is copied before each move, as that is quicker than undoing it.
#[derive(Clone, Copy)]
struct State {
    sums: [Sums; 2],
    near: Rows,
    hash: u64,
    turn: Player,
    /// The last move and the one before it.
    recent: [Option<Move>; 2],
    /// The length of the list of changes before the last move.
    changes: usize,
}

/// Where each player can make each threat.
struct Threats {
    squares: [[Rows; 8]; 2],
    counts: [[u16; 8]; 2],
}

impl Threats {
    #[inline]
    fn shift(&mut self, square: usize, player: usize, from: Pattern, to: Pattern) {
        if from.threat() != to.threat() {
            for (threat, change) in [(from.threat(), -1), (to.threat(), 1)] {
                self.squares[player][threat][square / STRIDE % STRIDE] ^= 1 << (square % STRIDE);
                self.counts[player][threat] =
                    self.counts[player][threat].wrapping_add_signed(change);
            }
        }
    }
}

pub(crate) struct Board<'a> {
    /// The network of each player.
    pub(super) networks: [&'a Network; 2],
    shapes: &'a mut Shapes,
    /// For each player, its patterns by their shapes and their vectors.
    pattern_of: [&'static [Pattern; 1 << 16]; 2],
    vectors: [&'a [Sums; Pattern::BOUND]; 2],
    /// The same marks, if some moves are fouls.
    stones: Option<Box<Stones>>,
    lines: [[Line; 2 * STRIDE]; 4],
    spots: Box<[Spot; SQUARES]>,
    empty: Rows,
    height: usize,
    marks: u16,
    threats: Threats,
    now: State,
    earlier: Vec<State>,
    /// The spots that the moves have changed, as they were before.
    changes: Vec<(Move, Spot)>,
}

/// The line through `square` in each direction, and the square's place in it.
#[inline]
fn lines_through(square: usize) -> [(usize, u32); 4] {
    let (x, y) = (square % STRIDE, square / STRIDE % STRIDE);
    [(y, x as u32), (x, y as u32), (x + 31 - y, x as u32), (x + y, x as u32)]
}

/// The square at `other` on the line that has `square` at `place`.
#[inline]
fn along(square: usize, direction: usize, place: u32, other: u32) -> usize {
    square.wrapping_add_signed(other.wrapping_sub(place).cast_signed() as isize * STEPS[direction])
        % SQUARES
}

/// The point of `square` on the board upside down, which has the same fouls.
fn mirrored(square: usize) -> Point {
    Point { column: (square % STRIDE) as u8, row: (square / STRIDE) as u8 }
}

impl<'a> Board<'a> {
    /// The empty board.
    pub(crate) fn new(networks: [&'a Network; 2], shapes: &'a mut Shapes) -> Self {
        let rules @ Rules { size, .. } = shapes.rules();
        let patterns =
            |player| if rules.has_fouls(player) { &**PATTERN_WITH_FOULS } else { &**PATTERN_OF };
        let (sums, near) = ([[0; LANES]; 2], [0; _]);
        let mut board = Self {
            networks,
            shapes,
            pattern_of: [Player::X, Player::O].map(patterns),
            vectors: networks.map(|network| &*network.vectors),
            stones: rules.stones(),
            lines: [[Line(u64::MAX); _]; _],
            spots: Box::new([Spot::default(); _]),
            empty: [0; _],
            height: size.height.into(),
            marks: 0,
            threats: Threats { squares: [[[0; _]; _]; _], counts: [[0; _]; _] },
            now: State { sums, near, hash: 0, turn: Player::X, recent: [None; 2], changes: 0 },
            earlier: Vec::new(),
            changes: Vec::new(),
        };
        board.empty[..board.height].fill((1 << size.width) - 1);
        let squares: Vec<_> = board.empty_squares().map(usize::from).collect();
        for &square in &squares {
            board.flip(square, 3);
        }
        for square in squares {
            let mut shapes = [0; 2];
            for (direction, (index, place)) in lines_through(square).into_iter().enumerate() {
                let both = board.shapes.at(board.lines[direction][index], place);
                shapes = with_shapes(shapes, direction, both);
            }
            board.set_shapes(square, shapes, &mut [[0; _]; 2]);
        }
        board
    }

    pub(super) fn rules(&self) -> Rules {
        self.shapes.rules()
    }

    pub(crate) fn turn(&self) -> Player {
        self.now.turn
    }

    pub(super) fn hash(&self) -> u64 {
        self.now.hash
    }

    pub(super) fn marks(&self) -> u16 {
        self.marks
    }

    /// The last move and the one before it.
    pub(super) fn recent(&self) -> [Option<Move>; 2] {
        self.now.recent
    }

    /// The mover's pattern on `square`, and the other player's.
    #[inline]
    pub(super) fn patterns(&self, square: Move) -> [Pattern; 2] {
        let patterns = self.spots[usize::from(square) % SQUARES].patterns;
        [patterns[self.turn().index()], patterns[self.turn().other().index()]]
    }

    /// The static evaluation for the side to move.
    pub(super) fn evaluate(&self) -> i32 {
        let [own, other] =
            [self.turn(), self.turn().other()].map(|side| &self.now.sums[side.index()]);
        if self.rules().size.line == TRAINED_LINE {
            self.networks[self.turn().index()].evaluate(own, other)
        } else {
            Network::linear(own, other)
        }
    }

    /// On how many squares `player` can make `threat`.
    #[inline]
    pub(super) fn count(&self, player: Player, threat: Threat) -> u16 {
        self.threats.counts[player.index()][threat as usize]
    }

    /// The squares on which `player` can make `threat`.
    #[inline]
    pub(super) fn squares_of(&self, player: Player, threat: Threat) -> impl Iterator<Item = Move> {
        let rows = &self.threats.squares[player.index()][threat as usize];
        members(rows.iter().copied()).take(self.count(player, threat).into())
    }

    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Move> {
        members(self.empty[..self.height].iter().copied())
    }

    /// The empty squares that are near a mark.
    #[inline]
    pub(super) fn near_squares(&self) -> impl Iterator<Item = Move> {
        let rows = self.empty[..self.height].iter().zip(&self.now.near);
        members(rows.map(|(empty, near)| empty & near))
    }

    /// Whether the side to move may play on `square`, which may be any number.
    pub(crate) fn allows(&self, square: Move) -> bool {
        self.empty_squares().any(|empty| empty == square) && !self.is_forbidden(square)
    }

    /// Whether the side to move may not play on the empty `square`.
    #[inline]
    pub(super) fn is_forbidden(&self, square: Move) -> bool {
        self.patterns(square)[0].threat() == Threat::Foul as usize
            && self.stones.as_ref().is_some_and(|it| it.foul(mirrored(square.into())).is_some())
    }

    /// The squares that `pick` takes from the windows in which a mark of `player` on `square` would
    /// leave so many `missing`, which is 0 or 1.
    pub(super) fn in_windows(
        &self,
        square: Move,
        player: Player,
        missing: u32,
        pick: impl Fn(Window) -> u64 + Copy,
    ) -> impl Iterator<Item = Move> {
        let (square, rules) = (usize::from(square), self.rules());
        let shapes = self.spots[square].shapes[player.index()];
        let lines = lines_through(square).into_iter().enumerate();
        let fours = lines.filter(move |(direction, _)| {
            shapes >> (4 * direction) & 15 >= Shape::ClosedFour as u16
        });
        fours.flat_map(move |(direction, (index, place))| {
            let windows = self.lines[direction][index].windows(rules, place, player);
            let windows = windows.filter(|window| window.gap.count_ones() == missing);
            bits::members(windows.fold(0, |all, window| all | pick(window)))
                .map(move |bit| along(square, direction, place, bit as u32 / 2) as Move)
        })
    }

    pub(crate) fn play(&mut self, mv: Move) {
        let (square, player) = (usize::from(mv) % SQUARES, self.turn());
        self.pass();
        self.now.recent[0] = Some(mv);
        self.now.hash ^= splitmix64(2 * u64::from(mv) + player.index() as u64);
        for (row, near) in (square / STRIDE..).zip(NEAR) {
            self.now.near[row.wrapping_sub(3) % STRIDE] |= (near << (square % STRIDE) >> 3) as u32;
        }
        self.marks += 1;
        self.flip_mark(square, player);
        update_around(self, square);
    }

    /// Gives the turn to the other player.
    pub(super) fn pass(&mut self) {
        self.earlier.push(self.now);
        let State { hash, turn, recent, changes, .. } = &mut self.now;
        (*hash, *turn, *recent, *changes) =
            (!*hash, turn.other(), [None, recent[0]], self.changes.len());
    }

    /// Passes if need be, so that `player` is to move.
    pub(super) fn hand_to(&mut self, player: Player) {
        if self.turn() != player {
            self.pass();
        }
    }

    /// Takes back a move or a pass.
    pub(super) fn undo(&mut self) {
        if let Some(last) = self.now.recent[0] {
            let square = usize::from(last) % SQUARES;
            self.marks -= 1;
            self.flip_mark(square, self.turn().other());
        }
        for (square, old) in self.changes.drain(self.now.changes..) {
            let square = usize::from(square) % SQUARES;
            let new = std::mem::replace(&mut self.spots[square], old);
            for player in 0..2 {
                self.threats.shift(square, player, new.patterns[player], old.patterns[player]);
            }
        }
        self.now = self.earlier.pop().unwrap_or(self.now);
    }

    /// Puts a mark on `square`, or takes it off.
    #[inline]
    fn flip_mark(&mut self, square: usize, player: Player) {
        self.empty[square / STRIDE] ^= 1 << (square % STRIDE);
        self.flip(square, 1 << player.index());
        if let Some(stones) = &mut self.stones {
            stones.flip(mirrored(square), player);
        }
    }

    /// Flips some of the two bits of `square` in each of its lines.
    #[inline]
    fn flip(&mut self, square: usize, bits: u64) {
        for (lines, (index, place)) in self.lines.iter_mut().zip(lines_through(square)) {
            lines[index].0 ^= bits << (2 * place);
        }
    }

    /// Gives `square` new shapes, and updates the threats and the `sums`. It does so even if
    /// nothing changes, which is quicker than a branch that is hard to predict.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
    fn set_shapes(&mut self, square: usize, shapes: [u16; 2], sums: &mut [Sums; 2]) {
        let patterns = [
            self.pattern_of[0][usize::from(shapes[0])],
            self.pattern_of[1][usize::from(shapes[1])],
        ];
        let old = std::mem::replace(&mut self.spots[square], Spot { shapes, patterns });
        self.changes.push((square as Move, old));
        for (player, sums) in sums.iter_mut().enumerate() {
            let (from, to) = (old.patterns[player], patterns[player]);
            let (removed, added) =
                (&self.vectors[player][from.number()], &self.vectors[player][to.number()]);
            for lane in 0..LANES {
                sums[lane] = sums[lane].wrapping_add(added[lane]).wrapping_sub(removed[lane]);
            }
            self.threats.shift(square, player, from, to);
        }
    }
}

/// Brings the spots up to date after a mark on `square`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn update_around(board: &mut Board<'_>, square: usize) {
    let mut sums = board.now.sums;
    board.set_shapes(square, [0; 2], &mut sums);
    for (direction, (index, place)) in lines_through(square).into_iter().enumerate() {
        let line = board.lines[direction][index];
        for other in line.empty_near(place, board.shapes.reach) {
            let neighbour = along(square, direction, place, other);
            let shapes =
                with_shapes(board.spots[neighbour].shapes, direction, board.shapes.at(line, other));
            board.set_shapes(neighbour, shapes, &mut sums);
        }
    }
    board.now.sums = sums;
}

/// Both players' `shapes`, with those of one direction replaced by the two in `both`.
#[inline]
fn with_shapes([x, o]: [u16; 2], direction: usize, both: u8) -> [u16; 2] {
    let (both, shift) = (u16::from(both), 4 * direction);
    [x & !(15 << shift) | (both & 15) << shift, o & !(15 << shift) | both >> 4 << shift]
}

#[inline]
fn members(rows: impl Iterator<Item = u32>) -> impl Iterator<Item = Move> {
    rows.enumerate().flat_map(|(y, row)| bits::members(row).map(move |x| (y * STRIDE + x) as Move))
}
