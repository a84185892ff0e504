//! The first layer of the network, which sees where on the board the patterns lie together.
//!
//! The board is cut into *blocks* of two by two squares, and a block keeps the sum of each player's
//! vectors in it. A *region* is two by two blocks, so each block lies in four regions. A region's
//! sum is raised to the network's floors, and the regions are then added up.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::network::{Network, Sums};
use super::pattern::Pattern;
use super::shape::STRIDE;
use crate::rules::Size;
use crate::search::moves::Move;

/// The room for the blocks along one side, and for an empty one after them.
const BLOCKS: usize = STRIDE / 2;

/// The sums of X and of O.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Block([Sums; 2]);

/// A square whose patterns for X and O were the first pair, and are now the second.
pub(super) type Replacement = (Move, [Pattern; 2], [Pattern; 2]);

pub(super) struct Regions<'a> {
    /// The network of each player.
    pub(super) networks: [&'a Network; 2],
    /// The first row stays empty.
    blocks: Box<[[Block; BLOCKS]; BLOCKS + 1]>,
    /// The logarithm of a block's side.
    scale: u32,
    columns: usize,
    rows: usize,
}

impl<'a> Regions<'a> {
    /// The regions of a board without patterns. If the network is to be `linear` it makes no
    /// difference where a pattern lies, so one block takes them all.
    pub(super) fn new(networks: [&'a Network; 2], size: Size, linear: bool) -> Self {
        let scale = if linear { STRIDE.ilog2() } else { 1 };
        let [columns, rows] =
            [size.width, size.height].map(|side| usize::from(side).div_ceil(1 << scale));
        let blocks =
            vec![[Block::default(); _]; BLOCKS + 1].try_into().expect("it has that length");
        Self { networks, blocks, scale, columns, rows }
    }

    #[simd]
    pub(super) fn replace<S: Simd>(&mut self, simd: S, all: impl Iterator<Item = Replacement>) {
        let (blocks, scale) = (&mut *self.blocks, self.scale);
        let vectors = self.networks.map(|network| &*network.vectors);
        for (square, old, new) in all {
            let [x, y] = [usize::from(square) % STRIDE, usize::from(square) / STRIDE];
            let block = &mut blocks[(y >> scale) % BLOCKS + 1][(x >> scale) % BLOCKS].0;
            for player in 0..2 {
                let load = |sums| i16x16::load_array_ref(simd, sums);
                let [old, new] = [old, new].map(|both| &vectors[player][both[player].number()].0);
                block[player] = *(load(&block[player]) + load(new) - load(old));
            }
        }
    }

    /// For X and O, a quarter of the sum of all regions.
    #[simd]
    pub(super) fn pool<S: Simd>(&self, simd: S) -> [i16x16<S>; 2] {
        let (zeros, load) =
            ([i16x16::splat(simd, 0); 2], |sums| i16x16::load_array_ref(simd, sums));
        let floors = [load(&self.networks[0].floors), load(&self.networks[1].floors)];
        let mut totals = zeros;
        for [above, below] in self.blocks[..self.rows + 2].windows(2).map(|two| [&two[0], &two[1]])
        {
            let (mut row, mut left) = (zeros, zeros);
            for (above, below) in above.iter().zip(below).take(self.columns + 1) {
                for player in 0..2 {
                    let right = load(&above.0[player]) + load(&below.0[player]);
                    row[player] += (left[player] + right).max(floors[player]);
                    left[player] = right;
                }
            }
            totals = [totals[0] + (row[0] >> 2), totals[1] + (row[1] >> 2)];
        }
        totals
    }
}
