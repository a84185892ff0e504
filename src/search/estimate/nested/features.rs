//! The inputs of the network: what is true of a game of depth 2, as the side to move sees it.

use crate::rules::Player;
use crate::rules::nested::nine;
use crate::search::nested::{Packed, child};

/// The features of a small board start with four sets of its squares: each player's marks, and the
/// squares that would win it for each.
pub(crate) const SQUARE_FEATURES: usize = 4 * 9;

/// The features go on with three for each player: whether it has won the board, can no longer win
/// it, and would win the game with it. The last is whether the board is drawn.
pub(crate) const BOARD_FEATURES: usize = SQUARE_FEATURES + 7;

/// After the nine boards' features come two for being sent to each board: one if the player can win
/// it at once, and one if not. The last is for a free move.
pub(crate) const FIRST_TARGET: usize = 9 * BOARD_FEATURES;

pub(crate) const FEATURES: usize = FIRST_TARGET + 2 * 9 + 1;

impl<const BOARDS: usize> Packed<BOARDS> {
    /// The features of the small board at `step`, as a bit mask, for `player` to move.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
    pub(crate) fn board_features(&self, step: usize, player: Player) -> u64 {
        let board = child(0, step);
        let of_side = |side: Player| {
            let [own, other] = [side, side.other()].map(|side| &self.taken[side.index()]);
            if self.open[board] == 0 {
                return (0, 0, u64::from(own[0] >> step & 1));
            }
            let is_blocked = nine::in_lines(!other[board]) == 0;
            let decides = nine::completing(own[0]) >> step & 1;
            let facts = u64::from(is_blocked) << 2 | u64::from(decides) << 4;
            (u64::from(own[board]), u64::from(self.winning_squares(board, side)), facts)
        };
        let (own, other) = (of_side(player), of_side(player.other()));
        let is_drawn = self.open[board] == 0 && own.2 | other.2 == 0;
        let facts = own.2 | other.2 << 1 | u64::from(is_drawn) << 6;
        own.0 | other.0 << 9 | own.1 << 18 | other.1 << 27 | facts << SQUARE_FEATURES
    }

    /// The one feature that tells where the side to move must play.
    #[inline]
    pub(crate) fn target_feature(&self) -> usize {
        let Some(step) = self.target.checked_sub(1) else { return FEATURES - 1 };
        FIRST_TARGET + 2 * step + usize::from(self.winning_squares(self.target, self.turn) != 0)
    }
}
