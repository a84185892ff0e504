//! The stones of a position, kept line by line, and the fouls among X's moves.

use std::iter;

use super::strip::{REACH, Strip, TWO_FOURS, TWO_THREES, suspicion};
use crate::rules::flat::{Direction, Size};
use crate::rules::{Player, Point, Reason, STRIDE, bits};

/// A forbidden move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foul {
    pub(crate) reason: Reason,
    /// For each direction, the stones that make the foul, as in a [`Strip`].
    stones: [u16; 4],
}

impl Foul {
    /// The stones of each line that makes a move on `point` this foul, with `point` among them.
    pub(crate) fn lines(self, point: Point) -> impl Iterator<Item = Vec<Point>> {
        let lines = iter::zip(Direction::ALL, self.stones).filter(|&(_, stones)| stones != 0);
        lines.map(move |(direction, stones)| {
            bits::members(stones).map(|place| along(point, direction, place)).collect()
        })
    }
}

/// What a move of X's is.
enum Verdict {
    Five,
    Foul(Foul),
    Ordinary,
}

#[derive(Clone, Debug)]
pub(crate) struct Stones {
    size: Size,
    /// Each row, column and diagonal: X's stones in the low half and O's in the high, each from bit
    /// [`REACH`] on.
    lines: [u64; 6 * STRIDE],
}

/// For each direction, the line through `point` and the point's place in it.
#[inline]
fn lines_through(Point { column, row }: Point) -> [(usize, usize); 4] {
    // The remainders change nothing, but let the compiler drop bounds checks.
    let [x, y] = [column, row].map(|place| usize::from(place) % STRIDE);
    [(y, x), (STRIDE + x, y), (3 * STRIDE + x - y, x), (4 * STRIDE + x + y, x)]
}

/// The point at `place` in a strip around `point`, which must be on the board.
fn along(Point { column, row }: Point, direction: Direction, place: usize) -> Point {
    let ([right, up], steps) =
        (direction.step(), (place as u8).cast_signed() - (REACH as u8).cast_signed());
    Point {
        column: column.wrapping_add_signed(right * steps),
        row: row.wrapping_add_signed(up * steps),
    }
}

impl Stones {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, lines: [0; _] }
    }

    /// Puts a stone on `point`, or takes it off.
    #[inline]
    pub(crate) fn flip(&mut self, point: Point, player: Player) {
        for (line, place) in lines_through(point) {
            self.lines[line] ^= 1 << (REACH + 32 * player.index()) << place;
        }
    }

    /// These stones and one more.
    pub(crate) fn with(&self, point: Point, player: Player) -> Self {
        let mut stones = self.clone();
        stones.flip(point, player);
        stones
    }

    #[inline]
    fn is_empty(&self, point: Point) -> bool {
        let (row, place) = lines_through(point)[0];
        self.lines[row] & (1 << 32 | 1) << REACH << place == 0
    }

    /// Whether X may play on no square.
    pub(crate) fn forbids_all(&self) -> bool {
        self.size.points().all(|point| !self.is_empty(point) || self.foul(point).is_some())
    }

    /// The foul that a move of X's on the empty `point` would be.
    #[inline]
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        match self.judge(point) {
            Verdict::Foul(foul) => Some(foul),
            Verdict::Five | Verdict::Ordinary => None,
        }
    }

    #[inline]
    fn judge(&self, point: Point) -> Verdict {
        let mut total = 0;
        for (line, place) in lines_through(point) {
            total += suspicion(self.lines[line] >> place);
        }
        if total & (TWO_THREES | TWO_FOURS) == 0 {
            Verdict::Ordinary
        } else {
            self.judge_in_full(point, total)
        }
    }

    #[cold]
    fn judge_in_full(&self, point: Point, suspicions: u8) -> Verdict {
        let strips = Direction::ALL.map(|direction| self.strip(point, direction));
        let foul = |reason, stones| Verdict::Foul(Foul { reason, stones });
        if suspicions & TWO_FOURS != 0 {
            if strips.iter().any(|strip| strip.length() == 5) {
                return Verdict::Five;
            }
            let overlines = strips.map(|strip| if strip.length() > 5 { strip.run() } else { 0 });
            if overlines != [0; 4] {
                return foul(Reason::Overline, overlines);
            }
            if strips.iter().flat_map(|strip| strip.fours()).count() >= 2 {
                let fours = strips.map(|strip| strip.fours().fold(0, |all, four| all | four));
                return foul(Reason::DoubleFour, fours);
            }
        }
        self.real_threes(point, strips)
            .map_or(Verdict::Ordinary, |threes| foul(Reason::DoubleThree, threes))
    }

    /// The stones of two threes through `point`, if two are real: the move that makes such a three a
    /// straight four is an ordinary one. The recursion can branch widely, so it stops as soon as it can.
    fn real_threes(&self, point: Point, strips: [Strip; 4]) -> Option<[u16; 4]> {
        let apparent = strips.map(Strip::threes);
        let mut spare = apparent.iter().filter(|&&starts| starts != 0).count().checked_sub(2)?;
        let (after, mut threes, mut found) = (self.with(point, Player::X), [0; 4], 0);
        for way in Direction::ALL.into_iter().filter(|&way| apparent[way as usize] != 0) {
            let own = strips[way as usize].own;
            let is_real = |four: &u16| {
                let next = along(point, way, (four & !own).trailing_zeros() as usize);
                matches!(after.judge(next), Verdict::Ordinary)
            };
            match bits::members(apparent[way as usize]).map(|start| 0b1111 << start).find(is_real) {
                Some(four) => (threes[way as usize], found) = (four & own, found + 1),
                None => spare = spare.checked_sub(1)?,
            }
            if found == 2 {
                break;
            }
        }
        Some(threes)
    }

    /// The line through `point`, with a stone of X's on it.
    fn strip(&self, point: Point, direction: Direction) -> Strip {
        let (line, place) = lines_through(point)[direction as usize];
        let [behind, ahead] =
            direction.room(self.size, point).map(|room| usize::from(room).min(REACH));
        let on_board = ((2 << (behind + ahead)) - 1) << (REACH - behind);
        let [x, o] = [0, 32].map(|half| (self.lines[line] >> (half + place)) as u16);
        let own = (x | 1 << REACH) & on_board;
        Strip { own, empty: on_board & !own & !o }
    }
}
