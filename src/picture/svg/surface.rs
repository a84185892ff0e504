//! A picture that a web page can be played on.

use super::sheet::Tile;
use super::{draw, opening_tag};
use crate::picture::{Cells, Picture};
use crate::rules::Square;

/// A board as an `<svg>` element, and where its squares are. It has no title, and takes its colours as a
/// [`Flipbook`](super::Flipbook) does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// The element.
    pub svg: String,
    /// Its width and height, in its own units.
    pub size: (usize, usize),
    /// The side of an innermost square.
    pub side: usize,
    /// The innermost squares from the top left, each with its left and its top edge.
    pub rows: Vec<Vec<(Square, (usize, usize))>>,
}

impl Picture<'_> {
    /// The picture as a part of a web page.
    ///
    /// ```
    /// # use supertoe::{Position, Variant, picture::Picture};
    /// let surface = Picture::new(&Position::from(Variant::ULTIMATE)).surface();
    /// assert_eq!(surface.rows[8][0].0.to_string(), "SW.SW");
    /// ```
    #[must_use]
    pub fn surface(&self) -> Surface {
        let mut sheet = draw(self, true);
        let place = |column, row| {
            let (left, top, _) = sheet.bounds(Tile { column, row, side: 1 });
            (left, top)
        };
        let placed = |(row, (_, squares)): (usize, (_, Vec<_>))| {
            (0..).zip(squares).map(|(column, square)| (square, place(column, row))).collect()
        };
        let rows = Cells::of(self).rows.into_iter().enumerate().map(placed).collect();
        let size = sheet.inline_size();
        let svg = format!("{}{}</svg>", opening_tag(size), sheet.markup());
        Surface { svg, size, side: sheet.unit, rows }
    }
}
