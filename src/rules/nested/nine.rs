//! Sets of a board's nine squares as bit masks, with `NW` in bit 0 and `SE` in bit 8.

/// All nine squares.
pub(crate) const FULL: u16 = 0o777;

/// The squares of each row, column and diagonal.
pub(crate) const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// For each set, the squares of the lines of which it lacks exactly `lacking`.
const fn lines_table(lacking: u32) -> [u16; 512] {
    let mut table = [0; 512];
    let mut set = 0;
    while set <= FULL {
        let mut index = 0;
        while index < LINES.len() {
            let line = 1 << LINES[index][0] | 1 << LINES[index][1] | 1 << LINES[index][2];
            if (line & !set).count_ones() == lacking {
                table[set as usize] |= line;
            }
            index += 1;
        }
        set += 1;
    }
    table
}

/// The squares of every complete line in `set`.
#[inline]
pub(crate) const fn in_lines(set: u16) -> u16 {
    static COMPLETE: [u16; 512] = lines_table(0);
    COMPLETE[(set & FULL) as usize]
}

/// The squares that would each complete a line in `set`.
#[inline]
pub(crate) fn completing(set: u16) -> u16 {
    static NEARLY_COMPLETE: [u16; 512] = lines_table(1);
    NEARLY_COMPLETE[usize::from(set & FULL)] & !set
}
