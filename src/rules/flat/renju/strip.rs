//! What a stone of X's makes of one line through it.

use crate::rules::bits;

/// How many squares on each side of the stone can matter: the rest of a five, and its flank.
pub(super) const REACH: usize = 5;

/// The squares of a line as bit masks, with the stone in bit [`REACH`].
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) own: u16,
    pub(super) empty: u16,
}

impl Strip {
    /// The unbroken run of X's stones that holds the stone.
    pub(super) fn run(self) -> u16 {
        let ahead = (self.own >> REACH).trailing_ones();
        let behind = (self.own << (16 - REACH)).leading_ones();
        ((1 << (ahead + behind)) - 1) << (REACH as u32 - behind)
    }

    pub(super) fn length(self) -> u32 {
        self.run().count_ones()
    }

    /// Each empty square at an end of the run, and the strip with a stone there. Any other square
    /// would leave the run as it is, so it can make no five or straight four with the stone.
    fn extensions(self) -> impl Iterator<Item = (usize, Self)> {
        let ends = (self.run() << 1 | self.run() >> 1) & self.empty;
        bits::members(ends).map(move |place| {
            (place, Self { own: self.own | 1 << place, empty: self.empty ^ 1 << place })
        })
    }

    /// Each five that one more stone would make.
    fn fives(self) -> impl Iterator<Item = u16> {
        self.extensions().map(|(_, after)| after.run()).filter(|run| run.count_ones() == 5)
    }

    /// The stones of each four. A straight four makes five in two ways, but is only one four.
    pub(super) fn fours(self) -> impl Iterator<Item = u16> {
        self.fives().map(move |five| five & self.own).take(if self.length() == 4 { 1 } else { 2 })
    }

    /// Each square that would make a straight four, with the stones of the three that it extends.
    pub(super) fn threes(self) -> impl Iterator<Item = (usize, u16)> {
        let straight = self
            .extensions()
            .filter(|(_, after)| after.length() == 4 && after.fives().count() == 2);
        straight.map(move |(place, after)| (place, after.run() & self.own))
    }
}

/// The stones on the four squares to each side, as a number in base 3 with a 1 for each stone.
static TERNARY: [u16; 1 << 9] = {
    let (mut table, mut set) = ([0; _], 1_usize);
    while set < 1 << 9 {
        let highest = set.ilog2();
        let digit = if highest == 4 { 0 } else { 3_u16.pow(highest - (highest > 4) as u32) };
        table[set] = table[set - (1 << highest)] + digit;
        set += 1;
    }
    table
};

/// The [`suspicion`] of each arrangement of those eight squares.
static SUSPICIONS: [u8; 3_usize.pow(8)] = {
    let (mut table, mut index) = ([0; _], 0);
    while index < 3_usize.pow(8) {
        let (mut stones, mut digits, mut place) = ([0_u16, 1 << 4, 0], index, 0);
        while digits > 0 {
            stones[digits % 3] |= 1 << (place + (place >= 4) as u32);
            (digits, place) = (digits / 3, place + 1);
        }
        // A three lies in two windows of five, a four in one, and two fours in two. A full window may be
        // part of an overline, so it counts twice.
        let (mut with_three, mut with_four, mut window) = (0, 0, 0b1_1111);
        while window < 1 << 9 {
            let own = if window & stones[2] == 0 { (window & stones[1]).count_ones() } else { 0 };
            with_three += (own >= 3) as u8;
            with_four += own.saturating_sub(3) as u8;
            window <<= 1;
        }
        table[index] = if with_four > 0 { with_four } else { (with_three >= 2) as u8 };
        index += 1;
    }
    table
};

/// A quick bound on what a line adds to a foul, given X's and O's stones as in a [`Strip`]. A move
/// is no foul unless its four lines add up to 2.
#[inline]
pub(super) fn suspicion(x: u32, o: u32) -> u8 {
    let [x, o] = [x, o].map(|stones| usize::from(TERNARY[(stones >> 1) as usize % TERNARY.len()]));
    SUSPICIONS[x + 2 * o]
}
