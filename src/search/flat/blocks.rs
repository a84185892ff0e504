//! The moves that are allowed, and those that stop a threat, under any rule.
//!
//! A *threat* is a live window that misses one mark. A move that completes one is never forbidden.

use super::forks::common;
use super::windows::Windows;
use crate::rules::Player;
use crate::rules::flat::Stones;
use crate::search::moves::Move;

/// The squares that stop some threats: inside them, and on a flank.
type Blocks = [Option<Move>; 2];

impl Windows {
    /// Whether `player` may move on the empty `square`.
    #[inline]
    pub(crate) fn allows(&self, square: Move, player: Player) -> bool {
        self.fouls_of(player).is_none_or(|stones| self.is_fair(stones, square))
    }

    fn is_fair(&self, stones: &Stones, square: Move) -> bool {
        stones.foul(self.layout.size.point(square.into())).is_none()
    }

    /// The moves that leave `player` no threat, or `None` if it has none.
    pub(crate) fn blocks(&self, player: Player) -> Option<impl Iterator<Item = Move>> {
        let threats = self.empties(player).filter(|(_, own, _)| own.missing(1) > 0);
        let windows = threats.flat_map(|(square, ..)| self.missing_at(square, player, 1));
        let blocks = self.stop_all(windows, player, None)?.into_iter().flatten();
        Some(blocks.filter(move |&block| self.allows(block, player.other())))
    }

    /// Whether `player`, who has no threat, can make threats that no reply stops.
    pub(crate) fn has_fork(&self, player: Player) -> bool {
        let mut fours = self.empties(player).filter(|(_, own, _)| own.missing(2) > 0);
        self.live(player)[2] > 0
            && fours
                .any(|(square, ..)| self.forks_on(square, player) && self.allows(square, player))
    }

    fn forks_on(&self, square: Move, player: Player) -> bool {
        let blocks = self.stop_all(self.missing_at(square, player, 2), player, Some(square));
        let mut blocks = blocks.into_iter().flatten().flatten();
        let Some(stones) = self.fouls_of(player.other()) else { return blocks.next().is_none() };
        let after = stones.with(self.layout.size.point(square.into()), player);
        // If no reply at all is allowed, the game is drawn.
        !blocks.any(|block| self.is_fair(&after, block)) && !after.forbids_all()
    }

    /// The squares on which one mark would stop all of `player`'s `windows`, if there are any. They
    /// are threats once the square `four` is marked.
    fn stop_all(
        &self,
        windows: impl Iterator<Item = u16>,
        player: Player,
        four: Option<Move>,
    ) -> Option<Blocks> {
        let is_empty = |&square: &Move| self.owner(square).is_none() && Some(square) != four;
        let of_each = windows.map(|window| {
            let gap = self.layout.squares_in(window).iter().copied().find(is_empty);
            let pairs = self.layout.enclosing[usize::from(window)].into_iter();
            let mut flanks = pairs.flat_map(|[first, second]| [(first, second), (second, first)]);
            let half_enclosed = flanks.find(|&(held, _)| self.owner(held) == Some(player.other()));
            [gap, half_enclosed.map(|(_, flank)| flank).filter(is_empty)]
        });
        of_each.reduce(common)
    }
}
