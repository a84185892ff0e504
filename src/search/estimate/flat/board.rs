//! A flat position that keeps both players' pattern on every empty square up to date.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};
use fearless_simd_macros::simd;

use super::network::{Network, Sums};
use super::pattern::{PATTERN_OF, PATTERN_WITH_FOULS, Pattern, Threat};
use super::regions::Regions;
use super::shape::{Line, SQUARES, STRIDE, Shape, Window};
use super::shapes::Shapes;
use super::squares::{self, NEAR, PaddedRows, Rows, Threats, members};
use crate::rng::splitmix64;
use crate::rules::flat::{Rules, Stones};
use crate::rules::{Player, Point, bits};
use crate::search::moves::Move;

/// The difference between neighbouring squares along a row, a column and the two diagonals.
const STEPS: [isize; 4] = [1, 32, 33, -31];

/// The length of line that the network was trained on. For any other, only its linear part holds.
const TRAINED_LINE: u8 = 5;

/// The most spots that one move changes: its own, and all the others in its four lines.
const MAX_CHANGES: usize = 4 * STRIDE;

/// An empty square's shapes and their patterns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[repr(align(8))]
struct Spot {
    /// Four bits for each direction: X's in the low half, and O's in the high half.
    shapes: u32,
    patterns: [Pattern; 2],
}

/// What a move did to a square.
#[derive(Clone, Copy, Default)]
struct Change {
    square: Move,
    old: Spot,
    new: [Pattern; 2],
}

/// The part of the position that is copied before each move, as that is quicker than undoing it.
#[derive(Clone, Copy)]
struct State {
    hash: u64,
    turn: Player,
    /// The last move and the one before it.
    recent: [Option<Move>; 2],
    /// How many changes the moves so far have made.
    changes: usize,
    /// The last move's changes that altered a threat, with a bit for each, the latest lowest.
    shifts: u128,
}

pub(crate) struct Board<'a> {
    pub(super) regions: Regions<'a>,
    /// How many of the changes the regions have taken in. They catch up only for an evaluation.
    pooled_changes: usize,
    /// What the regions come to on the empty board.
    baseline: [Sums; 2],
    shapes: &'a mut Shapes,
    /// For each player, its patterns by their shapes.
    pattern_of: [&'static [Pattern; 1 << 16]; 2],
    /// The same marks, if some moves are fouls.
    stones: Option<Box<Stones>>,
    lines: [[Line; 2 * STRIDE]; 4],
    spots: Box<[Spot; SQUARES]>,
    empty: Rows,
    taken: PaddedRows,
    height: usize,
    marks: u16,
    threats: Threats,
    now: State,
    earlier: Vec<State>,
    /// What the moves have changed, and then room for the next move's.
    changes: Vec<Change>,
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
        let mut board = Self {
            regions: Regions::new(networks, size, size.line != TRAINED_LINE),
            pooled_changes: 0,
            baseline: [[0; _]; 2],
            shapes,
            pattern_of: [Player::X, Player::O].map(patterns),
            stones: rules.stones(),
            lines: [[Line(u64::MAX); _]; _],
            spots: Box::new([Spot::default(); _]),
            empty: [0; _],
            taken: [0; _],
            height: size.height.into(),
            marks: 0,
            threats: Threats::default(),
            now: State { hash: 0, turn: Player::X, recent: [None; 2], changes: 0, shifts: 0 },
            earlier: Vec::new(),
            changes: Vec::new(),
        };
        board.empty[..board.height].fill((1 << size.width) - 1);
        let squares: Vec<_> = board.empty_squares().map(usize::from).collect();
        for &square in &squares {
            board.flip(square, 3);
        }
        for &square in &squares {
            let mut shapes = 0;
            for (direction, (index, place)) in lines_through(square).into_iter().enumerate() {
                let both = board.shapes.reader().at(board.lines[direction][index], place);
                shapes = with_shapes(shapes, direction, both);
            }
            let spot = Spot::of(shapes, board.pattern_of);
            board.threats.shift(square as Move, Default::default(), spot.patterns);
            board.spots[square] = spot;
        }
        let all =
            squares.iter().map(|&at| (at as Move, Default::default(), board.spots[at].patterns));
        board.baseline = dispatch!(Level::new(), simd => {
            board.regions.replace(simd, all);
            board.regions.pool(simd).map(|sums| *sums)
        });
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
    pub(super) fn evaluate(&mut self) -> i32 {
        dispatch!(Level::new(), simd => self.evaluate_with(simd))
    }

    #[simd]
    fn evaluate_with<S: Simd>(&mut self, simd: S) -> i32 {
        let changes = self.changes[self.pooled_changes..self.now.changes].iter();
        self.regions.replace(simd, changes.map(|it| (it.square, it.old.patterns, it.new)));
        self.pooled_changes = self.now.changes;
        let (pooled, own) = (self.regions.pool(simd), self.turn().index());
        let sums =
            |side: usize| *(pooled[side] - i16x16::load_array_ref(simd, &self.baseline[side]));
        let sums = [&sums(own), &sums(1 - own)];
        if self.rules().size.line == TRAINED_LINE {
            self.regions.networks[own].evaluate(simd, sums)
        } else {
            Network::linear(sums)
        }
    }

    /// On how many squares `player` can make `threat`.
    #[inline]
    pub(super) fn count(&self, player: Player, threat: Threat) -> u16 {
        self.threats.count(player, threat)
    }

    /// The squares on which `player` can make `threat`.
    #[inline]
    pub(super) fn squares_of(&self, player: Player, threat: Threat) -> impl Iterator<Item = Move> {
        self.threats.squares(player, threat)
    }

    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Move> {
        members(self.empty[..self.height].iter().copied())
    }

    /// The empty squares that are near a mark.
    #[inline]
    pub(super) fn near_squares(&self) -> impl Iterator<Item = Move> {
        let near = dispatch!(Level::new(), simd => squares::near(simd, &self.taken, &self.empty));
        members(near.into_iter().take(self.height))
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
        let shapes = self.spots[square].shapes >> (16 * player.index());
        let lines = lines_through(square).into_iter().enumerate();
        let fours = lines.filter(move |(direction, _)| {
            shapes >> (4 * direction) & 15 >= Shape::ClosedFour as u32
        });
        fours.flat_map(move |(direction, (index, place))| {
            let windows = self.lines[direction][index].windows(rules, place, player);
            let windows = windows.filter(|window| window.gap.count_ones() == missing);
            bits::members(windows.fold(0, |all, window| all | pick(window)))
                .map(move |bit| along(square, direction, place, bit as u32 / 2) as Move)
        })
    }

    pub(crate) fn play(&mut self, mv: Move) {
        dispatch!(Level::new(), simd => self.play_with(simd, mv));
    }

    #[simd]
    fn play_with<S: Simd>(&mut self, _: S, mv: Move) {
        let (square, player) = (usize::from(mv) % SQUARES, self.turn());
        self.pass();
        self.now.recent[0] = Some(mv);
        self.now.hash ^= splitmix64(2 * u64::from(mv) + player.index() as u64);
        self.marks += 1;
        self.flip_mark(square, player);

        let Self { shapes, pattern_of, lines, spots, now, changes, threats, .. } = self;
        let (pattern_of, spots, mut shapes) = (*pattern_of, &mut **spots, shapes.reader());
        let (changes, mut count) = (room(changes, now.changes), 1);
        (changes[0].square, changes[0].old) = (mv, std::mem::take(&mut spots[square]));
        for (direction, (index, place)) in lines_through(square).into_iter().enumerate() {
            let line = lines[direction][index];
            for other in line.empty_near(place, shapes.reach) {
                let neighbour = along(square, direction, place, other);
                let (spot, change) = (&mut spots[neighbour], &mut changes[count % MAX_CHANGES]);
                (change.square, change.old, count) = (neighbour as Move, *spot, count + 1);
                spot.shapes = with_shapes(spot.shapes, direction, shapes.at(line, other));
            }
        }
        // In a loop of their own, these reads from memory do not wait for each other.
        let (changes, mut shifts) = (&mut changes[..count], 0);
        for Change { square, old, new } in changes.iter_mut() {
            let spot = &mut spots[usize::from(*square) % SQUARES];
            let patterns = Spot::of(spot.shapes, pattern_of).patterns;
            shifts = 2 * shifts + u128::from(Pattern::differ(old.patterns, patterns));
            (spot.patterns, *new) = (patterns, patterns);
        }
        (now.changes, now.shifts) = (now.changes + count, shifts);
        for Change { square, old, new } in shifted(changes, shifts) {
            threats.shift(square, old.patterns, new);
        }
    }

    /// Gives the turn to the other player.
    #[inline]
    pub(super) fn pass(&mut self) {
        self.earlier.push(self.now);
        let State { hash, turn, recent, shifts, .. } = &mut self.now;
        (*hash, *turn, *recent, *shifts) = (!*hash, turn.other(), [None, recent[0]], 0);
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
        let Some(before) = self.earlier.last() else { return };
        let changes = &self.changes[before.changes..self.now.changes];
        for Change { square, old, new } in shifted(changes, self.now.shifts) {
            self.threats.shift(square, new, old.patterns);
        }
        for change in changes {
            self.spots[usize::from(change.square) % SQUARES] = change.old;
        }
        if self.pooled_changes > before.changes {
            let all = changes.iter().map(|it| (it.square, it.new, it.old.patterns));
            dispatch!(Level::new(), simd => self.regions.replace(simd, all));
            self.pooled_changes = before.changes;
        }
        self.now = *before;
        self.earlier.pop();
    }

    /// Puts a mark on `square`, or takes it off.
    #[inline]
    fn flip_mark(&mut self, square: usize, player: Player) {
        self.empty[square / STRIDE] ^= 1 << (square % STRIDE);
        self.taken[square / STRIDE + NEAR] ^= 1 << (square % STRIDE);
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
}

impl Spot {
    #[inline]
    fn of(shapes: u32, [x, o]: [&[Pattern; 1 << 16]; 2]) -> Self {
        Self { shapes, patterns: [x[shapes as usize & 0xFFFF], o[shapes as usize >> 16]] }
    }
}

/// Those of a move's `changes` that altered a threat.
#[inline]
fn shifted(changes: &[Change], mut shifts: u128) -> impl Iterator<Item = Change> {
    std::iter::from_fn(move || {
        let from_end = (shifts != 0).then(|| shifts.trailing_zeros() as usize)?;
        shifts &= shifts - 1;
        Some(changes[changes.len() - 1 - from_end])
    })
}

/// The room for one move's entries in a `list` of which so many are `used`.
#[inline]
fn room<T: Clone + Default>(list: &mut Vec<T>, used: usize) -> &mut [T; MAX_CHANGES] {
    if list.len() < used + MAX_CHANGES {
        list.resize(2 * (used + MAX_CHANGES), T::default());
    }
    list[used..].first_chunk_mut().expect("the room was just made")
}

/// Both players' `shapes`, with those of one direction replaced by the two in `both`.
#[inline]
fn with_shapes(shapes: u32, direction: usize, both: u8) -> u32 {
    const FIRST_DIRECTION: u32 = 0x000F_000F;
    let both = (u32::from(both) | u32::from(both) << 12) & FIRST_DIRECTION;
    shapes & !(FIRST_DIRECTION << (4 * direction)) | both << (4 * direction)
}
