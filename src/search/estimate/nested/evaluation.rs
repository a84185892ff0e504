//! The static evaluation of a nested position, from each player's chance to win each of its boards.

use crate::rules::nested::nine;
use crate::search::nested::{Packed, child};
use crate::search::parameters::nested::{CLEAR_BOARD_LEAD, DRAW_WEIGHT, INITIATIVE};

/// Each set of squares as a number in base 3 with a 1 for each member. A board's index is its own
/// player's number plus twice the other's.
static TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut set = 1_usize;
    while set < table.len() {
        table[set] = table[set - (1 << set.ilog2())] + 3_u16.pow(set.ilog2());
        set += 1;
    }
    table
};

/// For each innermost board, the chance in 65,535 that its own player wins it if the empty squares
/// go to random players in random order.
static WINS: [u16; 3_usize.pow(9)] = {
    let mut table = [0; _];
    // A mark only raises the index, so the boards that follow from one are done before it.
    let mut index = table.len();
    while index > 0 {
        index -= 1;
        let (mut marks, mut sum, mut count) = ([0; 3], 0, 0);
        let (mut step, mut place) = (0, 1);
        while step < 9 {
            marks[index / place % 3] |= 1 << step;
            if index / place % 3 == 0 {
                sum += table[index + place] as u32 + table[index + 2 * place] as u32;
                count += 2;
            }
            (step, place) = (step + 1, 3 * place);
        }
        if nine::in_lines(marks[1]) != 0 {
            table[index] = u16::MAX;
        } else if nine::in_lines(marks[2]) == 0 && count > 0 {
            table[index] = (sum / count) as u16;
        }
    }
    table
};

impl<const BOARDS: usize> Packed<BOARDS> {
    /// The score that the side to move can expect, from 0 to 1, in an unfinished game.
    pub(super) fn estimate(&self) -> f32 {
        let [own, other] = self.chances(0);
        0.5 + 0.5 * (own - other)
    }

    /// The chances that the side to move wins `board`, and that the other side does.
    #[inline]
    fn chances(&self, board: usize) -> [f32; 2] {
        let [own, other] = [self.turn, self.turn.other()]
            .map(|player| self.taken[player.index()][board] & nine::FULL);
        if board < Self::INNERMOST {
            let is_open = self.open[board] != 0;
            return if is_open {
                self.outer_chances(board)
            } else {
                [own, other].map(|taken| f32::from(nine::in_lines(taken) != 0))
            };
        }
        let [own, other] = [own, other].map(|taken| usize::from(TERNARY[usize::from(taken)]));
        let chance = |index: usize| f32::from(WINS[index]) / f32::from(u16::MAX);
        let [own, other] = [own + 2 * other, other + 2 * own].map(chance);
        if board == self.target && self.winning_squares(board, self.turn) != 0 {
            [own + (1.0 - own) * INITIATIVE, other * (1.0 - INITIATIVE)]
        } else {
            [own, other]
        }
    }

    fn outer_chances(&self, board: usize) -> [f32; 2] {
        let squares: [_; 9] = std::array::from_fn(|step| self.chances(child(board, step)));
        let lines = |side: usize| {
            let line = |[first, second, third]: [usize; 3]| {
                squares[first][side] * squares[second][side] * squares[third][side]
            };
            nine::LINES.into_iter().map(line).sum::<f32>()
        };
        let freedom = if self.sends && board == self.target { 1.0 + INITIATIVE } else { 1.0 };
        let [own, other] =
            [lines(0) * freedom, lines(1) / freedom].map(|potential| potential * potential);
        // A tie-break gives most draws to the player who can expect more boards.
        let lead = if self.breaks_ties && board == 0 {
            squares.iter().map(|[own, other]| own - other).sum()
        } else {
            0.0_f32
        };
        let ties = DRAW_WEIGHT * lead / (lead.abs() + CLEAR_BOARD_LEAD);
        [own + ties.max(0.0), other - ties.min(0.0)].map(|part| part / (own + other + DRAW_WEIGHT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;
    use crate::rules::nested::Rules;

    fn estimate(moves: &str) -> f32 {
        Packed::<10>::of(Rules::CLOSED, &(&moves.parse::<Record>().unwrap()).into()).estimate()
    }

    #[test]
    fn a_level_position_is_even_and_a_won_board_counts() {
        assert!((estimate("NW.CC, SE.CC") - 0.5).abs() < 1e-6);
        assert!(estimate("CC.NW, NC.NC, CC.CC, SC.SC, CC.SE") < 0.4);
        assert!(estimate("CC.NW, NC.NC, CC.CC, SC.SC, CC.SE, CW.CW") > 0.6);
    }
}
