//! The [regions](crate::search::estimate::flat::regions) of a flat board in floating point, with
//! their gradient.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::search::estimate::flat::network::LANES;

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
    pub(super) fn forward<S: Simd>(
        &mut self,
        simd: S,
        patterns: Patterns<'_>,
        vectors: &[Vector],
        floors: &Vector,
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

    /// Adds the gradients of the vectors and of the floors, given the `slope` of the last result.
    #[simd]
    pub(super) fn backward<S: Simd>(
        &mut self,
        simd: S,
        patterns: Patterns<'_>,
        slope: &Vector,
        vectors: &mut [Vector],
        floors: &mut Vector,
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
