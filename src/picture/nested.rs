//! Two or three levels of boards in characters. Each board's name and outcome stand in the line
//! above it.

use super::canvas::Canvas;
use super::cells::{COLUMNS, ROWS};
use super::{Cells, Ink, Picture};

/// The width of the rows' coordinates.
const MARGIN: usize = 2;

/// The left end, the fill, the light and heavy crossings and the right end of a line of text.
type Rule = [char; 5];

const TOP: Rule = ['┏', '━', '┯', '┳', '┓'];
const HEAVY: Rule = ['┣', '━', '┿', '╋', '┫'];
const LIGHT: Rule = ['┠', '─', '┼', '╂', '┨'];
const SQUARES: Rule = ['┃', ' ', '│', '┃', '┃'];
const BOTTOM: Rule = ['┗', '━', '┷', '┻', '┛'];

/// Where things go. Columns and rows count innermost boards.
struct Layout {
    /// The innermost boards along a side of each of the nine large boards: 1 or 3.
    group: usize,
    /// The distance between squares. Three levels fit 80 columns only if squares share brackets.
    pitch: usize,
}

impl Layout {
    /// The place of the line to the left of a board.
    fn left(&self, column: usize) -> usize {
        MARGIN + column * (2 * self.pitch + 4)
    }

    /// The place of the line right above a board. With three levels, a heavy line comes before
    /// every third.
    fn top(&self, row: usize) -> usize {
        1 + 4 * row + if self.group > 1 { 1 + row / 3 } else { 0 }
    }

    fn rule(&self, canvas: &mut Canvas, y: usize, [left, fill, light, heavy, right]: Rule) {
        let boards = 3 * self.group;
        (self.left(0)..self.left(boards)).for_each(|x| canvas.put(x, y, fill, Ink::Faint));
        for column in 0..=boards {
            let crossing = match column {
                0 => left,
                _ if column == boards => right,
                _ if column.is_multiple_of(self.group) => heavy,
                _ => light,
            };
            canvas.put(self.left(column), y, crossing, Ink::Faint);
        }
    }
}

pub(super) fn draw(picture: &Picture<'_>, cells: &Cells) -> Canvas {
    let is_deep = picture.levels() == 3;
    let layout =
        if is_deep { Layout { group: 3, pitch: 2 } } else { Layout { group: 1, pitch: 3 } };
    let (boards, extra) = (3 * layout.group, usize::from(is_deep));
    let mut canvas = Canvas::default();
    let title = |canvas: &mut Canvas, x, y, level, (column, row): (usize, usize)| {
        let name = format!("{}{}{}", [" ", "."][level - 1], ROWS[row % 3], COLUMNS[column % 3]);
        let look = picture.look(picture.square(level, column, row));
        canvas.write(x, y, &format!("{name} "), if level == 1 { Ink::Plain } else { Ink::Faint });
        if look.outcome.is_some() {
            canvas.write(x + 3, y, if look.is_winning { "    " } else { "   " }, Ink::Plain);
            canvas.square(x + 4 + usize::from(look.is_winning), y, look);
        }
    };

    for row in 0..3 {
        let y = layout.top(row * layout.group) - extra;
        layout.rule(&mut canvas, y, if row == 0 { TOP } else { HEAVY });
        for column in 0..3 {
            title(&mut canvas, layout.left(column * layout.group) + 2 - extra, y, 1, (column, row));
        }
    }
    layout.rule(&mut canvas, layout.top(boards) - extra, BOTTOM);
    for row in (0..boards).filter(|_| is_deep) {
        layout.rule(&mut canvas, layout.top(row), LIGHT);
        for column in 0..boards {
            title(&mut canvas, layout.left(column) + 1, layout.top(row), 2, (column, row));
        }
    }

    let x = |column: usize| layout.left(column / 3) + 2 + column % 3 * layout.pitch;
    for (column, name) in cells.columns.iter().enumerate() {
        canvas.write(x(column), 0, name, Ink::Faint);
    }
    for (row, (name, squares)) in cells.rows.iter().enumerate() {
        let y = layout.top(row / 3) + 1 + row % 3;
        canvas.write(0, y, name, Ink::Faint);
        layout.rule(&mut canvas, y, SQUARES);
        for (column, &square) in squares.iter().enumerate() {
            canvas.square(x(column), y, picture.look(square));
            canvas.places.push((square, (x(column), y)));
        }
    }
    canvas
}
