//! Pictures of a position, for the terminal and as SVG, and the words that go with them.

mod canvas;
pub mod caption;
mod flat;
mod nested;
mod svg;
mod zoom;

use supertoe::{Outcome, Position, Size, Square, Variant};

pub use canvas::{Canvas, Ink};
pub use zoom::Zoom;

/// The letters of a nested board's rows and columns, which make up its squares' names.
const ROWS: [char; 3] = ['N', 'C', 'S'];
const COLUMNS: [char; 3] = ['W', 'C', 'E'];

/// What there is to show of one square or board.
#[derive(Clone, Copy, Debug)]
struct Look {
    outcome: Option<Outcome>,
    is_winning: bool,
    is_last: bool,
    /// Whether the next move may go here, in a variant where that is not evident.
    is_playable: bool,
}

/// A position, seen through a zoom.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    position: &'a Position,
    zoom: &'a [u8],
}

impl<'a> Picture<'a> {
    pub fn new(position: &'a Position, zoom: &'a Zoom) -> Self {
        Self { position, zoom: &zoom.0 }
    }

    /// The picture in characters, with a key and a line on how the game stands.
    pub fn draw(self) -> Canvas {
        let draw = if self.levels() == 1 { flat::draw } else { nested::draw };
        let mut canvas = draw(self, &self.table());
        canvas.add_key();
        canvas.add_line(&self.title(), Ink::Plain);
        canvas
    }

    /// The picture as a standalone SVG document.
    pub fn svg(self) -> String {
        svg::draw(self, &self.table())
    }

    fn table(self) -> Table {
        self.position.variant().size().map_or_else(|| Table::nested(self), Table::flat)
    }

    fn title(self) -> String {
        let standing = caption::standing(self.position);
        let Some(board) = Square::nested(self.zoom) else { return standing };
        match self.position.outcome_at(board) {
            Some(Outcome::Won(player)) => format!("Board {board}, won by {player}. {standing}"),
            Some(Outcome::Drawn) => format!("Board {board}, drawn. {standing}"),
            None => format!("Board {board}. {standing}"),
        }
    }

    /// The number of nested levels in the picture.
    fn levels(self) -> usize {
        self.position.depth() - self.zoom.len()
    }

    /// The nested square that is at `column` and `row`, from the top left, when the picture is
    /// divided `level` times.
    fn square(self, level: usize, column: usize, row: usize) -> Square {
        let step = |scale: usize| (row / scale % 3 * 3 + column / scale % 3) as u8;
        let inner = (0..level as u32).rev().map(|power| step(3_usize.pow(power)));
        let steps: Vec<_> = self.zoom.iter().copied().chain(inner).collect();
        Square::nested(&steps).expect("a picture is no deeper than its game")
    }

    fn look(self, square: Square) -> Look {
        let position = self.position;
        Look {
            outcome: position.outcome_at(square),
            is_winning: position.is_winning(square),
            is_last: position.record().moves().last() == Some(&square),
            is_playable: position.variant() == Variant::ULTIMATE && position.check(square).is_ok(),
        }
    }
}

/// The innermost squares of a picture in rows and columns, with their coordinates.
struct Table {
    columns: Vec<String>,
    /// From the top.
    rows: Vec<(String, Vec<Square>)>,
}

impl Table {
    fn flat(size: Size) -> Self {
        let squares =
            |row| (0..size.width).filter_map(|column| Square::flat(column, row)).collect();
        Self {
            columns: ('a'..).take(size.width.into()).map(String::from).collect(),
            rows: (0..size.height).rev().map(|row| ((row + 1).to_string(), squares(row))).collect(),
        }
    }

    fn nested(picture: Picture<'_>) -> Self {
        let side = 3_usize.pow(picture.levels() as u32);
        let squares =
            |row| (0..side).map(|column| picture.square(picture.levels(), column, row)).collect();
        Self {
            columns: (0..side).map(|column| COLUMNS[column % 3].into()).collect(),
            rows: (0..side).map(|row| (ROWS[row % 3].into(), squares(row))).collect(),
        }
    }
}
