//! Sets of a board's nine squares as bit masks, with `NW` in bit 0 and `SE` in bit 8.

/// The squares' names in reading order.
pub(crate) const NAMES: [[u8; 2]; 9] =
    [*b"NW", *b"NC", *b"NE", *b"CW", *b"CC", *b"CE", *b"SW", *b"SC", *b"SE"];

/// All nine squares.
pub(crate) const FULL: u16 = 0o777;

/// The rows, columns and diagonals. Each octal digit is a row, the top one last.
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static IN_LINES: [u16; 512] = {
    let mut table = [0; 512];
    let mut set = 0;
    while set <= FULL {
        let mut line = 0;
        while line < LINES.len() {
            if set & LINES[line] == LINES[line] {
                table[set as usize] |= LINES[line];
            }
            line += 1;
        }
        set += 1;
    }
    table
};

/// The squares of every complete line in `set`.
pub(crate) fn in_lines(set: u16) -> u16 {
    IN_LINES[usize::from(set & FULL)]
}

/// The numbers of the bits that are set in `set`, lowest first.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = set.into();
    std::iter::from_fn(move || {
        (left != 0).then(|| {
            let member = left.trailing_zeros() as usize;
            left &= left - 1;
            member
        })
    })
}
