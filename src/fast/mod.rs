//! Shortcuts for the usual games, most of them with vector instructions. To learn how a game is
//! read and judged, pass this by: nothing here changes a result.
//!
//! Each shortcut takes only what it is sure of, and leaves the rest to the general code. A property
//! and a fuzz target check that the two agree, on each set of instructions that the machine has.

#![expect(clippy::inline_always, reason = "vector code must be inlined to get its instructions")]

#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod agreement;
pub(crate) mod flat_board;
pub(crate) mod flat_moves;
pub(crate) mod lines;
mod nested_game;
pub(crate) mod nested_moves;
mod single_game;

use fearless_simd::Level;

use crate::game::{Record, Report};
use crate::rules::flat::{self, Rule};
use crate::rules::{Rules, STRIDE, Size};

/// Whether the bytes of a wider lane lie as the readers of moves expect.
const IS_LITTLE_ENDIAN: bool = cfg!(target_endian = "little");

const THREE_BY_THREE: Size = Size { width: 3, height: 3, line: 3 };

/// Fills in the `report` on `record`, but for its variant and depth. If this returns `None`, the
/// record must be replayed.
#[inline(always)]
pub(crate) fn judge(level: impl Fn() -> Level, record: &Record, report: &mut Report) -> Option<()> {
    let moves = &record.moves;
    match (record.variant.rules(), record.depth) {
        (Rules::Nested(rules), 2) => nested_game::judge(level(), rules, moves, report),
        (Rules::Nested(_), 1) => single_game::judge(moves, |it| 1 << it.path().first(), report),
        (Rules::Flat(flat::Rules { size: THREE_BY_THREE, rule: Rule::Freestyle }), _) => {
            single_game::judge(moves, |square| BITS[square.cell() % 128], report)
        }
        _ => None,
    }
}

/// Each cell of 3 × 3 as a set of nine. The board is upside down in it, which keeps its lines.
static BITS: [u16; 128] = {
    let (mut table, mut step) = ([0; _], 0);
    while step < 9 {
        table[step / 3 * STRIDE + step % 3] = 1 << step;
        step += 1;
    }
    table
};
