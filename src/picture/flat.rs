//! A single board in characters: a flat one, or the nine squares of a nested one.

use super::canvas::Canvas;
use super::{Cells, Ink, Picture};

/// A flat board with at most this many squares shows their numbers.
const MAX_NUMBERED: usize = 16;

/// A board with more rows or columns than this is drawn without lines, to fit the screen.
const MAX_RULED: usize = 9;

/// The width of the rows' coordinates.
const MARGIN: usize = 2;

pub(super) fn draw(picture: &Picture<'_>, cells: &Cells) -> Canvas {
    let mut canvas = Canvas::default();
    let is_ruled = cells.columns.len().max(cells.rows.len()) <= MAX_RULED;
    let numbered = picture.position.variant().size().filter(|size| size.area() <= MAX_NUMBERED);
    let rule = usize::from(is_ruled);
    let x = |column: usize| MARGIN + 1 + 2 * rule + column * (3 + rule);
    let y = |row: usize| 1 + rule + row * (1 + rule);

    if is_ruled {
        let mut line = |y, [left, fill, cross, right]: [&str; 4]| {
            let middle = vec![fill.repeat(3); cells.columns.len()].join(cross);
            canvas.write(MARGIN + 1, y, &format!("{left}{middle}{right}"), Ink::Faint);
        };
        for row in 0..cells.rows.len() {
            line(y(row) - 1, if row == 0 { ["┌", "─", "┬", "┐"] } else { ["├", "─", "┼", "┤"] });
            line(y(row), ["│", " ", "│", "│"]);
        }
        line(y(cells.rows.len()) - 1, ["└", "─", "┴", "┘"]);
    }
    for (column, name) in cells.columns.iter().enumerate() {
        canvas.write(x(column), 0, name, Ink::Faint);
    }
    for (row, (name, squares)) in cells.rows.iter().enumerate() {
        canvas.write(0, y(row), &format!("{name:>MARGIN$}"), Ink::Faint);
        for (column, &square) in squares.iter().enumerate() {
            let look = picture.look(square);
            let is_marked = look.is_tried || look.candidate.is_some();
            let is_plain = look.outcome.is_none() && look.access.is_none() && !is_marked;
            canvas.places.push((square, (x(column), y(row))));
            match numbered.and_then(|size| size.number(square)).filter(|_| is_plain) {
                Some(number) => {
                    canvas.write(x(column) - 1, y(row), &format!("{number:>2}"), Ink::Faint);
                }
                None => canvas.square(x(column), y(row), look),
            }
        }
    }
    canvas
}
