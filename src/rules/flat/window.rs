//! A place for a winning line.

use super::Rules;
use crate::rules::{Player, STRIDE};

/// From a cell to the next: along its row, up its column, and up its two diagonals.
pub(crate) const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// As many cells in a line as it takes to win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) first: usize,
    /// One of the [`STEPS`].
    pub(crate) step: usize,
    pub(crate) len: usize,
}

impl Window {
    pub(crate) fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |count| self.first + count * self.step)
    }

    /// Whether it wins for the `player` who has filled it. `owner` tells whose mark is on a cell,
    /// and must take any number.
    #[inline]
    pub(crate) fn wins(
        self,
        rules: Rules,
        player: Player,
        owner: impl Fn(usize) -> Option<Player>,
    ) -> bool {
        let flanks = [self.first.wrapping_sub(self.step), self.first + self.len * self.step];
        rules.rule.definition().wins(player, || flanks.map(&owner))
    }
}
