//! What never changes about a flat board: its windows and its symmetries.
//!
//! A window is K squares in a line. Squares are numbered in reading order.

use crate::rng::splitmix64;
use crate::rules::Size;
use crate::rules::flat::Rules;
use crate::search::Move;

/// The Zobrist hash of the marks under each of the eight symmetries.
pub(super) type Hashes = [u64; 8];

pub(super) struct Layout {
    pub(super) size: Size,
    /// The squares of every window, one window after another.
    squares: Vec<Move>,
    /// For each square, the windows that hold it.
    pub(super) windows_at: Vec<Vec<u16>>,
    /// The same as bit sets, on a board with few enough windows.
    pub(super) sets_at: Option<Vec<u128>>,
    /// For each square and player, what a mark there adds to the hashes.
    pub(super) keys: Vec<[Hashes; 2]>,
}

impl Layout {
    pub(super) fn new(Rules { size }: Rules) -> Self {
        let [width, height, line] = [size.width, size.height, size.line].map(usize::from);
        let mut squares = Vec::new();
        let mut windows_at = vec![Vec::new(); size.area()];
        for (start, (x, y)) in (0..size.area()).map(|start| (start, (start % width, start / width)))
        {
            let (right, left, down) = (x + line <= width, x + 1 >= line, y + line <= height);
            let ways =
                [(right, 1), (down, width), (right && down, width + 1), (left && down, width - 1)];
            for (_, step) in ways.into_iter().filter(|&(fits, _)| fits) {
                let window = (squares.len() / line) as u16;
                for square in (0..line).map(|count| start + count * step) {
                    squares.push(square as Move);
                    windows_at[square].push(window);
                }
            }
        }
        let set = |windows: &Vec<u16>| windows.iter().fold(0, |set, window| set | 1 << window);
        let is_small = squares.len() / line <= u128::BITS as usize;
        let sets_at = is_small.then(|| windows_at.iter().map(set).collect());
        let key = |square, player| {
            images(square, width, height).map(|image| splitmix64((2 * image + player) as u64))
        };
        let keys = (0..size.area()).map(|square| [key(square, 0), key(square, 1)]).collect();
        Self { size, squares, windows_at, sets_at, keys }
    }

    pub(super) fn window_count(&self) -> usize {
        self.squares.len() / usize::from(self.size.line)
    }

    pub(super) fn squares_in(&self, window: u16) -> &[Move] {
        let line = usize::from(self.size.line);
        &self.squares[usize::from(window) * line..][..line]
    }
}

/// Where each symmetry takes `square`. A board that is not square has four, listed twice.
fn images(square: usize, width: usize, height: usize) -> [usize; 8] {
    let (x, y) = (square % width, square / width);
    std::array::from_fn(|symmetry| {
        let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
        let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
        if symmetry & 4 == 0 || width != height { y * width + x } else { x * width + y }
    })
}
