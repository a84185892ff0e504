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
    /// The first place of the unbroken run of X's stones that holds the stone, and the place after it.
    fn ends(self) -> (u32, u32) {
        let behind = (self.own << (16 - REACH)).leading_ones();
        (REACH as u32 - behind, REACH as u32 + (self.own >> REACH).trailing_ones())
    }

    /// The stones of that run.
    pub(super) fn run(self) -> u16 {
        let (start, end) = self.ends();
        (1 << end) - (1 << start)
    }

    pub(super) fn length(self) -> u32 {
        let (start, end) = self.ends();
        end - start
    }

    /// The strip with one more stone, on each empty square at an end of the run. Any other square
    /// would leave the run as it is, so it can make no five with the stone.
    fn extensions(self) -> impl Iterator<Item = Self> {
        let ends = (self.run() << 1 | self.run() >> 1) & self.empty;
        bits::members(ends).map(move |place| Self { own: self.own | 1 << place, ..self })
    }

    /// The stones of each four. A straight four makes five in two ways, but is only one four.
    pub(super) fn fours(self) -> impl Iterator<Item = u16> {
        let fives = self.extensions().filter(|after| after.length() == 5);
        fives.map(move |five| five.run() & self.own).take(if self.length() == 4 { 1 } else { 2 })
    }

    /// For each straight four that one more stone would make, its first place. It has an empty square
    /// at each end, and no stone beyond those.
    pub(super) fn threes(self) -> u16 {
        let Self { own, empty } = self;
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|place| own >> place);
        let has_three = first & second & (third ^ fourth) | third & fourth & (first ^ second);
        let pairs = (own | empty) & (own | empty) >> 1;
        let is_open = empty << 1 & empty >> 4 & !(own << 2) & !(own >> 5);
        has_three & pairs & pairs >> 2 & is_open & 0b1111 << (REACH - 3)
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
static SUSPICIONS: [u8; 3_usize.pow(8).next_power_of_two()] = {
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
        table[index] =
            if with_four > 0 { 16 << (with_four > 1) as u8 } else { (with_three >= 2) as u8 };
        index += 1;
    }
    table
};

/// The bits of a sum of [`suspicion`]s that show two threes, and two fours. Without one of them, a move
/// is neither a foul nor a five.
pub(super) const TWO_THREES: u8 = 0b1110;
pub(super) const TWO_FOURS: u8 = TWO_THREES << 4;

/// A quick bound on the threes of a line in the low four bits, and on its fours in the high four,
/// given X's stones as in a [`Strip`], and O's in the high half.
#[inline]
pub(super) fn suspicion(stones: u64) -> u8 {
    let [x, o] =
        [1, 33].map(|first| usize::from(TERNARY[(stones >> first) as usize % TERNARY.len()]));
    // The remainder changes nothing, but lets the compiler drop a bounds check.
    SUSPICIONS[(x + 2 * o) % SUSPICIONS.len()]
}
