//! What wins on a flat board, and what is forbidden there.

use crate::rules::Player;

/// A rule in full. The referee and the search both take it apart with no `..`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    /// Whether X, and whether O, wins with an overline: a run longer than the winning line.
    pub(crate) overline_wins: [bool; 2],
    /// Whether a line wins though the other player's marks stand at both its ends.
    pub(crate) enclosed_wins: bool,
    /// Whether [renju's fouls](super::Stones) are forbidden to X.
    pub(crate) has_fouls: bool,
}

impl Definition {
    /// Any line wins, and any empty square may be played.
    pub(super) const FREESTYLE: Self =
        Self { overline_wins: [true; 2], enclosed_wins: true, has_fouls: false };

    /// A line must be no longer than the winning length.
    pub(super) const EXACT: Self = Self { overline_wins: [false; 2], ..Self::FREESTYLE };

    /// Whether the marks on a line's flanks can matter.
    pub(crate) fn heeds_flanks(self) -> bool {
        let Self { overline_wins, enclosed_wins, has_fouls: _ } = self;
        overline_wins != [true; 2] || !enclosed_wins
    }

    /// Whether K marks of `player` in a line win, given whose marks are on its two `flanks`: the
    /// squares right beyond its ends.
    #[inline]
    pub(crate) fn wins(self, player: Player, flanks: impl Fn() -> [Option<Player>; 2]) -> bool {
        let Self { overline_wins, enclosed_wins, has_fouls: _ } = self;
        (overline_wins[player.index()] || !flanks().contains(&Some(player)))
            && (enclosed_wins || flanks() != [Some(player.other()); 2])
    }
}
