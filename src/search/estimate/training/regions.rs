//! The [regions](crate::search::estimate::flat::regions) of a flat board in floating point, with
//! their gradient.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use fearless_simd_macros::simd;

use super::adam::add_scaled;
use crate::search::estimate::flat::network::{LANES, LINEAR_LANES};

pub(super) type Vector = [f32; LANES];

/// The room for the blocks along one side, and for empty ones around them.
const BLOCKS: usize = 16;

/// One player's patterns on all the squares of a square board, row by row.
#[derive(Clone, Copy)]
pub(super) struct Patterns<'a> {
    pub(super) numbers: &'a [u16],
    /// How many squares the board's left and top edges lie from those of a block, 0 or 1. The
    /// network learns that it makes no difference.
    pub(super) offset: [usize; 2],
}

impl Patterns<'_> {
    /// The blocks along a side, with the empty ones.
    fn blocks(self) -> usize {
        self.numbers.len().isqrt() / 2 + 3
    }

    /// Calls `visit` with each pattern's number, and its block's row and column.
    #[inline]
    fn for_each(self, mut visit: impl FnMut(usize, usize, usize)) {
        let [left, top] = self.offset.map(|offset| offset + 2);
        for (y, row) in (top..).zip(self.numbers.chunks_exact(self.numbers.len().isqrt())) {
            for (x, &number) in (left..).zip(row) {
                visit(number.into(), y / 2 % BLOCKS, x / 2 % BLOCKS);
            }
        }
    }
}

/// Each pattern's vector and the floors, or their gradient.
pub(super) struct Weights {
    pub(super) vectors: Vec<Vector>,
    pub(super) floors: Vector,
}

/// One player's weights during a batch, and the gradient that the batch has given them so far.
pub(super) struct Layer<'a> {
    weights: Weights,
    gradient: Weights,
    empty_boards: Vec<Patterns<'a>>,
    /// What each empty board pools to, and the gradient of that.
    baselines: Vec<Vector>,
    baseline_slopes: Vec<Vector>,
}

impl<'a> Layer<'a> {
    pub(super) fn new(
        vectors: Vec<Vector>,
        mut floors: Vector,
        empty_boards: Vec<Patterns<'a>>,
    ) -> Self {
        floors[..LINEAR_LANES].fill(f32::MIN);
        let gradient = Weights { vectors: vec![[0.0; _]; vectors.len()], floors: [0.0; _] };
        let (weights, pooling) = (Weights { vectors, floors }, &mut Pooling::new());
        let pool = |&board| dispatch!(Level::new(), simd => pooling.forward(simd, board, &weights));
        let baselines = empty_boards.iter().map(pool).collect();
        let baseline_slopes = vec![[0.0; _]; empty_boards.len()];
        Self { weights, gradient, empty_boards, baselines, baseline_slopes }
    }

    /// The sums of some `patterns` on the `board` with this number.
    pub(super) fn sums(
        &self,
        pooling: &mut Pooling,
        patterns: Patterns<'_>,
        board: usize,
    ) -> Vector {
        let mut sums =
            dispatch!(Level::new(), simd => pooling.forward(simd, patterns, &self.weights));
        add_scaled(&mut sums, -1.0, &self.baselines[board]);
        sums
    }

    /// Passes the `slope` of those sums back to the weights.
    pub(super) fn back(
        &mut self,
        pooling: &mut Pooling,
        patterns: Patterns<'_>,
        board: usize,
        slope: &Vector,
    ) {
        dispatch!(Level::new(), simd => pooling.backward(simd, patterns, slope, &mut self.gradient));
        add_scaled(&mut self.baseline_slopes[board], -1.0, slope);
    }

    /// Passes the baselines' slopes back too, and returns the whole gradient.
    pub(super) fn gradient(mut self) -> Weights {
        let pooling = &mut Pooling::new();
        for board in 0..self.empty_boards.len() {
            let (patterns, slope) = (self.empty_boards[board], self.baseline_slopes[board]);
            self.sums(pooling, patterns, board);
            self.back(pooling, patterns, board, &slope);
        }
        self.gradient
    }
}

/// What the way back needs from the way forward.
pub(super) struct Pooling {
    /// For each region by its top left block, 1 in the lanes that are above their floor.
    active: Box<[[Vector; BLOCKS]; BLOCKS]>,
    blocks: Box<[[Vector; BLOCKS]; BLOCKS]>,
}

impl Pooling {
    pub(super) fn new() -> Self {
        let zeros = || Box::new([[[0.0; _]; _]; _]);
        Self { active: zeros(), blocks: zeros() }
    }

    /// A quarter of the sum of all regions.
    #[simd]
    fn forward<S: Simd>(
        &mut self,
        simd: S,
        patterns: Patterns<'_>,
        Weights { vectors, floors }: &Weights,
    ) -> Vector {
        let (blocks, side) = (&mut *self.blocks, patterns.blocks());
        let (zero, floors) = (f32x16::splat(simd, 0.0), f32x16::load_array_ref(simd, floors));
        blocks[..side].iter_mut().for_each(|row| row[..side].fill([0.0; _]));
        patterns.for_each(|number, y, x| {
            blocks[y][x] = *(f32x16::load_array(simd, blocks[y][x])
                + f32x16::load_array(simd, vectors[number]));
        });
        let mut total = zero;
        for y in 0..side - 1 {
            for x in 0..side - 1 {
                let sum = square(simd, blocks, y, x);
                self.active[y][x] = *sum.simd_gt(floors).select(zero + 1.0, zero);
                total += sum.max(floors);
            }
        }
        *(total * 0.25)
    }

    /// Adds to the gradient, given the `slope` of the last result.
    #[simd]
    fn backward<S: Simd>(
        &mut self,
        simd: S,
        patterns: Patterns<'_>,
        slope: &Vector,
        Weights { vectors, floors }: &mut Weights,
    ) {
        let (blocks, side) = (&mut *self.blocks, patterns.blocks());
        let slope = f32x16::load_array_ref(simd, slope) * 0.25;
        let mut at_floor = f32x16::splat(simd, ((side - 1) * (side - 1)) as f32);
        for y in 0..side - 1 {
            for x in 0..side - 1 {
                at_floor -= f32x16::load_array(simd, self.active[y][x]);
                blocks[y + 1][x + 1] = *(square(simd, &self.active, y, x) * slope);
            }
        }
        *floors = *(at_floor * slope + f32x16::load_array_ref(simd, floors));
        patterns.for_each(|number, y, x| {
            vectors[number] = *(f32x16::load_array(simd, vectors[number])
                + f32x16::load_array(simd, blocks[y][x]));
        });
    }
}

/// The sum of the two by two vectors of `grid` whose top left one is in row `y` and column `x`.
#[simd]
fn square<S: Simd>(simd: S, grid: &[[Vector; BLOCKS]; BLOCKS], y: usize, x: usize) -> f32x16<S> {
    let at = |y: usize, x: usize| f32x16::load_array_ref(simd, &grid[y % BLOCKS][x % BLOCKS]);
    (at(y, x) + at(y, x + 1)) + (at(y + 1, x) + at(y + 1, x + 1))
}
