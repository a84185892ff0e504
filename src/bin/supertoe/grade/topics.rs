//! The things that a game can test, and that a program can get wrong.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Topics: u16 {
        // What a game can have, besides a win.
        const OCCUPIED = 1;
        const BOARD_WON = 1 << 1;
        const DRAWN_BOARD = 1 << 2;
        const FEATURES = 0b111;

        // The points that the format leaves open.
        const SHALLOWER = 1 << 3;
        const DEEPER = 1 << 4;
        const WON_ORDER = 1 << 5;
        const DOUBLE_LINE = 1 << 6;
        const NO_WINNER = 1 << 7;
        const LATE_MOVES = 1 << 8;
        const OPEN = 0b11_1111 << 3;

        // What any game tests.
        const LINES = 1 << 9;
        const LAYOUT = 1 << 10;
        const WHITESPACE = 1 << 11;
        const MALFORMED = 1 << 12;
        const EXIT = 1 << 13;
    }
}
