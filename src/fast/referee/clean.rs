//! Judges a clean game of depth 2 without replaying it.
//!
//! It only notes each square's *time*: the index of the move that marked it. A line is complete at
//! the latest time of its squares, and a board is won at the earliest time of its lines. Vectors
//! work that out for all nine boards at once, and then whether each move came in time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, mask8x32, u8x16, u8x32};
use fearless_simd_macros::simd;

use super::start_report;
use crate::game::Report;
use crate::rules::nested::{self, Playable, Rules, nine};
use crate::rules::{Outcome, Player, Square, bits};

const SQUARES: usize = 81;

/// The time of what has not happened.
const NEVER: u8 = u8::MAX;

/// For the first, second and third square of each of the outer board's lines, its board's lane.
const LINE_LANES: [[u8; 32]; 3] = {
    let (mut lanes, mut index) = ([[0; _]; _], 0);
    while index < 3 * 32 {
        lanes[index / 32][index % 32] = 1 + nine::LINES[index % 8][index / 32] as u8;
        index += 1;
    }
    lanes
};

/// By a square's lane, its bit in the low byte of a set of [`nine`].
const LOW_BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// The time of each square, by the byte of its path. That has 1 more than the board's step in its
/// low half, and 1 more than the square's in its high half. So each row of 16 has one square of
/// every board.
type Times = [u8; 256];

/// The byte of each move's path, and zeros to fill three vectors and one byte more.
type Paths = [u8; 3 * 32 + 1];

/// When the small boards were decided. Each has the lane that is 1 more than its step.
struct Boards<S: Simd> {
    /// By player, X's lanes first: when they won the board.
    won: u8x32<S>,
    /// By player: the squares of their first lines there, as the two bytes of a set of [`nine`].
    winning: [u8x32<S>; 2],
    /// When the board was won or drawn, and when it took no more moves.
    decided: u8x16<S>,
    closed: u8x16<S>,
}

/// Fills in the `report`, unless a move is rejected.
#[inline]
pub(super) fn judge(
    level: Level,
    rules: Rules,
    moves: &[Square],
    report: &mut Report,
) -> Option<()> {
    dispatch!(level, simd => judge_with(simd, rules, moves, report))
}

#[simd]
fn judge_with<S: Simd>(simd: S, rules: Rules, moves: &[Square], report: &mut Report) -> Option<()> {
    let Rules { playable, sends, breaks_ties } = rules;
    if moves.len() > SQUARES {
        return None;
    }
    let (mut paths, mut times) = ([0; _], [NEVER; _]);
    list_paths(moves, &mut paths);
    note_times(&paths, moves.len(), &mut times);
    let boards = Boards::of(simd, &times, moves.len(), playable)?;
    if sends && !boards.are_sent_to(simd, &paths, moves.len()) {
        return None;
    }
    let won = boards.first_line(simd);
    let end = if won == NEVER { boards.all_decided() } else { won };
    let late = if end == NEVER { 0 } else { moves.len() - 1 - usize::from(end) };
    if late > 0 && rules.ends_with_result() {
        return None;
    }

    let taken = boards.taken_by(simd, end.min(NEVER - 1));
    let outcome = match (won, end) {
        (_, NEVER) => None,
        (NEVER, _) if breaks_ties => Some(nested::tie_break(taken)),
        (NEVER, _) => Some(Outcome::Drawn),
        _ => Some(Outcome::Won(Player::after(won.into()))),
    };
    let [x, o] = boards.taken_by(simd, NEVER - 1).map(u16::count_ones);
    start_report(report, outcome, moves.len(), [[x], [o]]);
    report.late = late;
    if let Some(Outcome::Won(winner)) = outcome {
        let taken = taken[winner.index()];
        let winning = if won == NEVER { taken } else { nine::in_lines(taken) };
        boards.list_win(simd, winner, winning, (&paths, moves), report);
    }
    Some(())
}

#[inline(always)]
fn list_paths(moves: &[Square], paths: &mut Paths) {
    let byte = |square: Square| square.path().to_bits() as u8;
    if let Some(last) = moves.last_chunk::<16>() {
        // Sixteen at a time take a few vector instructions. The last overlap those before them.
        for (paths, moves) in paths.as_chunks_mut().0.iter_mut().zip(moves.as_chunks::<16>().0) {
            *paths = moves.map(byte);
        }
        paths[moves.len() - 16..][..16].copy_from_slice(&last.map(byte));
    } else {
        paths.iter_mut().zip(moves).for_each(|(path, &square)| *path = byte(square));
    }
}

/// Loads eight paths at once, which is quicker than a load between any two stores. Those after the
/// last of the `count` moves are 0, which is no square.
#[inline(always)]
fn note_times(paths: &Paths, count: usize, times: &mut Times) {
    for (index, &eight) in paths.as_chunks().0[..count.div_ceil(8)].iter().enumerate() {
        let eight = u64::from_le_bytes(eight);
        for offset in 0..8 {
            times[usize::from((eight >> (8 * offset)) as u8)] = (8 * index + offset) as u8;
        }
    }
}

impl<S: Simd> Boards<S> {
    /// Returns `None` if one of the `count` moves is on a square that was taken, or in a board that
    /// was won.
    #[inline(always)]
    fn of(simd: S, times: &Times, count: usize, playable: Playable) -> Option<Self> {
        let (zero, never) = (u8x16::splat(simd, 0), u8x32::splat(simd, NEVER));
        let other_parity = u8x16::splat(simd, 1).combine(zero);
        let (mut marks, mut marked, mut full, mut last) = ([never; 9], zero, zero, zero);
        for (step, marks) in marks.iter_mut().enumerate() {
            let row = u8x16::from_slice(simd, &times[16 * (step + 1)..][..16]);
            let both = row.combine(row);
            *marks = (both & 1).simd_eq(other_parity).select(never, both);
            marked += (row + 1).min(1);
            full = full.max(row);
            // With a sign, `NEVER` comes before every time.
            last = last.bitcast::<i8x16<S>>().max(row.bitcast::<i8x16<S>>()).bitcast();
        }
        let (mut lines, mut won, nothing) = ([never; 8], never, zero.combine(zero));
        for (line, [first, second, third]) in lines.iter_mut().zip(nine::LINES) {
            *line = marks[first].max(marks[second]).max(marks[third]);
            won = won.min(*line);
        }
        let mut winning = [nothing; 2];
        for (line, [first, second, third]) in lines.into_iter().zip(nine::LINES) {
            let set: u16 = 1 << first | 1 << second | 1 << third;
            for (winning, byte) in winning.iter_mut().zip(set.to_le_bytes()) {
                *winning |= line.simd_eq(won).select(u8x32::splat(simd, byte), nothing);
            }
        }
        let (by_x, by_o) = won.split();
        let first_won = by_x.min(by_o);
        let won = won.simd_eq(first_won.combine(first_won)).select(won, never);
        let decided = first_won.min(full);
        let closed = match playable {
            Playable::UnwonInnermost | Playable::Undecided => decided,
            Playable::Unfilled => full,
        };
        let is_legal = usize::from(marked.reduce_sum()) == count && last.simd_le(closed).all_true();
        is_legal.then_some(Self { won, winning, decided, closed })
    }

    /// Whether each of the `count` moves went to the board that the one before it chose, unless
    /// that was closed.
    #[inline(always)]
    fn are_sent_to(&self, simd: S, paths: &Paths, count: usize) -> bool {
        let mut time = u8x32::from_fn(simd, |lane| lane as u8);
        let mut is_right = time.simd_eq(time);
        for start in [0, 32, 64] {
            let chosen = u8x32::from_slice(simd, &paths[start..][..32]) >> 4;
            let next = u8x32::from_slice(simd, &paths[start + 1..][..32]) & 0xF;
            let closed = self.closed.combine(self.closed).swizzle_dyn_within_blocks(chosen);
            is_right &=
                next.simd_eq(chosen) | closed.simd_le(time) | (time + 1).simd_ge(count as u8);
            time += 32;
        }
        is_right.all_true()
    }

    /// When either player first had a line of boards.
    #[inline(always)]
    fn first_line(&self, simd: S) -> u8 {
        let mut lines = u8x32::splat(simd, 0);
        for lanes in LINE_LANES {
            lines = lines.max(self.won.swizzle_dyn_within_blocks(u8x32::load_array(simd, lanes)));
        }
        lines.reduce_min()
    }

    /// When the last of the boards was decided.
    #[inline(always)]
    fn all_decided(&self) -> u8 {
        self.decided.swizzle_dyn([1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 9, 9, 9, 9]).reduce_max()
    }

    /// The boards that X and O had won by a `time`.
    #[inline(always)]
    fn taken_by(&self, simd: S, time: u8) -> [u16; 2] {
        let lanes = self.won.simd_le(u8x32::splat(simd, time)).to_bitmask();
        [(lanes >> 1) as u16 & nine::FULL, (lanes >> 17) as u16 & nine::FULL]
    }

    /// Lists the winning `boards` and their winning squares, each in order of time.
    #[inline(always)]
    fn list_win(
        &self,
        simd: S,
        winner: Player,
        boards: u16,
        (paths, moves): (&Paths, &[Square]),
        report: &mut Report,
    ) {
        // Tables by the lane of a board or of a square.
        let is_listed = mask8x32::from_bitmask(simd, u64::from(boards) * 0x2_0002);
        let nothing = u8x32::splat(simd, 0);
        let won = is_listed.select(of_player(self.won, winner), u8x32::splat(simd, NEVER));
        let low = is_listed.select(of_player(self.winning[0], winner), nothing);
        let high = is_listed.select(of_player(self.winning[1], winner), nothing);
        let low_bits = u8x32::block_splat(u8x16::load_array(simd, LOW_BITS));

        let (mut large, mut small) = ([0; 2], [0; 2]);
        let mut time = u8x32::from_fn(simd, |lane| lane as u8);
        for start in [0, 32, 64] {
            let paths = u8x32::from_slice(simd, &paths[start..][..32]);
            let (board, square) = (paths & 0xF, paths >> 4);
            let in_low =
                low.swizzle_dyn_within_blocks(board) & low_bits.swizzle_dyn_within_blocks(square);
            let is_winning =
                square.simd_eq(9).select(high.swizzle_dyn_within_blocks(board), in_low);
            small[start / 64] |= is_winning.simd_ne(0).to_bitmask() << (start % 64);
            large[start / 64] |=
                won.swizzle_dyn_within_blocks(board).simd_eq(time).to_bitmask() << (start % 64);
            time += 32;
        }
        append(large, moves, |square| square.path().prefix(1).into(), &mut report.large);
        append(small, moves, |square| square, &mut report.small);
    }
}

/// The lanes of one player, twice.
#[inline(always)]
fn of_player<S: Simd>(both: u8x32<S>, player: Player) -> u8x32<S> {
    let (x, o) = both.split();
    u8x32::block_splat(if player == Player::X { x } else { o })
}

/// Appends to a `list` what `entry` makes of each of the `moves` whose time is in a set of two
/// words.
#[inline(always)]
fn append(
    [mut low, mut high]: [u64; 2],
    moves: &[Square],
    entry: fn(Square) -> Square,
    list: &mut Vec<Square>,
) {
    list.extend((0..low.count_ones()).map(|_| entry(moves[bits::pop(&mut low)])));
    if high != 0 {
        list.extend((0..high.count_ones()).map(|_| entry(moves[64 + bits::pop(&mut high)])));
    }
}
