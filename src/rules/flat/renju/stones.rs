//! The stones of a position, kept line by line, and the fouls among X's moves.

use std::iter;

use super::strip::{REACH, Strip, suspicion};
use crate::rules::flat::{Direction, Size};
use crate::rules::{Player, Point, Reason, STRIDE, Square, bits};

/// A forbidden move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foul {
    pub(crate) reason: Reason,
    /// For each direction, the stones that make the foul, as in a [`Strip`].
    stones: [u16; 4],
}

impl Foul {
    /// The stones of each line that makes a move on `point` this foul, with `point` among them.
    pub(crate) fn lines(self, size: Size, point: Point) -> impl Iterator<Item = Vec<Point>> {
        let lines = iter::zip(Direction::ALL, self.stones).filter(|&(_, stones)| stones != 0);
        lines.map(move |(direction, stones)| {
            bits::members(stones).map(|place| along(size, point, direction, place)).collect()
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
    /// X's and O's stones in each row, column and diagonal, from bit [`REACH`] on.
    lines: [[u32; 2]; 6 * STRIDE],
}

/// For each direction, the line through `point` and the point's place in it.
#[inline]
fn lines_through(Point { column, row }: Point) -> [(usize, usize); 4] {
    // The remainders change nothing, but let the compiler drop bounds checks.
    let [x, y] = [column, row].map(|place| usize::from(place) % STRIDE);
    [(y, x), (STRIDE + x, y), (3 * STRIDE + x - y, x), (4 * STRIDE + x + y, x)]
}

/// The point at `place` in a strip around `point`.
fn along(size: Size, point: Point, direction: Direction, place: usize) -> Point {
    let sign = if place < REACH { -1 } else { 1 };
    direction.ray(size, point, sign).take(place.abs_diff(REACH)).last().unwrap_or(point)
}

impl Stones {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, lines: [[0; 2]; _] }
    }

    /// Puts a stone on `point`, or takes it off.
    #[inline]
    pub(crate) fn flip(&mut self, point: Point, player: Player) {
        for (line, place) in lines_through(point) {
            self.lines[line][player.index()] ^= 1 << REACH << place;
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
        (self.lines[row][0] | self.lines[row][1]) >> place & 1 << REACH == 0
    }

    /// Plays `moves` in turn until one is taken or forbidden. Returns how many it played.
    #[inline(never)]
    pub(crate) fn play(&mut self, moves: &[Square], first: Player) -> usize {
        let mut player = first;
        for (played, point) in moves.iter().map(|square| square.point()).enumerate() {
            if !self.is_empty(point) || player == Player::X && self.foul(point).is_some() {
                return played;
            }
            self.flip(point, player);
            player = player.other();
        }
        moves.len()
    }

    /// Whether X may play on no square.
    pub(crate) fn forbids_all(&self) -> bool {
        self.size.points().all(|point| !self.is_empty(point) || self.foul(point).is_some())
    }

    /// The foul that a move of X's on the empty `point` would be.
    #[inline]
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        let mut total = 0;
        for (line, place) in lines_through(point) {
            total += suspicion(self.lines[line][0] >> place, self.lines[line][1] >> place);
        }
        match (total >= 2).then(|| self.judge(point)) {
            Some(Verdict::Foul(foul)) => Some(foul),
            _ => None,
        }
    }

    #[cold]
    fn judge(&self, point: Point) -> Verdict {
        let strips = Direction::ALL.map(|direction| self.strip(point, direction));
        let foul = |reason, stones| Verdict::Foul(Foul { reason, stones });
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
        self.real_threes(point, strips)
            .map_or(Verdict::Ordinary, |threes| foul(Reason::DoubleThree, threes))
    }

    /// The stones of two threes through `point`, if two are real: the move that makes such a three a
    /// straight four is an ordinary one. The recursion can branch widely, so it stops as soon as it can.
    fn real_threes(&self, point: Point, strips: [Strip; 4]) -> Option<[u16; 4]> {
        let is_apparent = |&way: &Direction| strips[way as usize].threes().next().is_some();
        let apparent = Direction::ALL.into_iter().filter(is_apparent);
        let mut spare = apparent.clone().count().checked_sub(2)?;
        let (after, mut threes, mut found) = (self.with(point, Player::X), [0; 4], 0);
        for way in apparent {
            let is_real = |&(place, _): &(usize, u16)| {
                matches!(after.judge(along(self.size, point, way, place)), Verdict::Ordinary)
            };
            match strips[way as usize].threes().find(is_real) {
                Some((_, three)) => (threes[way as usize], found) = (three, found + 1),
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
            [-1, 1].map(|sign| direction.ray(self.size, point, sign).take(REACH).count());
        let on_board = ((2 << (behind + ahead)) - 1) << (REACH - behind);
        let [x, o] = self.lines[line].map(|stones| (stones >> place) as u16);
        let own = (x | 1 << REACH) & on_board;
        Strip { own, empty: on_board & !own & !o }
    }
}
