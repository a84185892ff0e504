//! A position as a standalone SVG document.

use super::{Cells, Picture};
use crate::rules::{Outcome, Player};

/// The room around the board, for coordinates and the title.
const MARGIN: usize = 36;

/// The width that the longest title needs for each character.
const CHARACTER: usize = 7;

const INK: &str = "#24292f";
const FAINT: &str = "#6e7781";

/// The document so far, and the side of an innermost square.
struct Sheet {
    elements: Vec<String>,
    unit: usize,
}

/// A square part of the board: its column and row from the top left, and its side in innermost
/// squares, which is also the unit of the other two.
#[derive(Clone, Copy)]
struct Tile(usize, usize, usize);

pub(super) fn draw(picture: &Picture<'_>, cells: &Cells) -> String {
    let (columns, rows) = (cells.columns.len(), cells.rows.len());
    let mut sheet = Sheet { elements: Vec::new(), unit: (360 / columns.max(rows)).clamp(24, 80) };
    let squares = || {
        let rows = cells.rows.iter().enumerate();
        rows.flat_map(|(row, (_, squares))| {
            (0..)
                .zip(squares)
                .map(move |(column, &square)| (Tile(column, row, 1), picture.look(square)))
        })
    };

    for (tile, look) in squares() {
        if look.is_winning {
            sheet.rect(tile, 0, r##"fill="#fff1a8""##);
        } else if look.is_playable {
            sheet.rect(tile, 0, r##"fill="#d3f3d9""##);
        }
    }
    for level in 0..picture.levels() {
        sheet.lines(columns, rows, level);
    }
    for (tile, look) in squares() {
        sheet.mark(tile, look.outcome, 1.0);
        if look.is_last {
            sheet.rect(tile, 3, r##"fill="none" stroke="#bf8700" stroke-width="2""##);
        }
    }
    for level in (1..picture.levels()).rev() {
        let count = 3_usize.pow(level as u32);
        for (column, row) in (0..count * count).map(|board| (board % count, board / count)) {
            let look = picture.look(picture.square(level, column, row));
            let opacity = if look.is_winning { 0.45 } else { 0.22 };
            sheet.mark(Tile(column, row, columns / count), look.outcome, opacity);
        }
    }
    sheet.coordinates(cells);
    sheet.finish(columns, rows, &picture.title())
}

impl Sheet {
    /// A tile's left edge, top edge and side.
    fn bounds(&self, Tile(column, row, side): Tile) -> (usize, usize, usize) {
        let side = side * self.unit;
        (MARGIN + column * side, MARGIN + row * side, side)
    }

    fn rect(&mut self, tile: Tile, inset: usize, style: &str) {
        let (x, y, side) = self.bounds(tile);
        let (x, y, side) = (x + inset, y + inset, side - 2 * inset);
        self.elements
            .push(format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}/>"#));
    }

    /// Draws the lines between the squares that are `level` levels out from the innermost.
    fn lines(&mut self, columns: usize, rows: usize, level: usize) {
        let (right, bottom, _) = self.bounds(Tile(columns, rows, 1));
        let step = 3_usize.pow(level as u32) * self.unit;
        let across = (MARGIN..=bottom).step_by(step).map(|y| format!("M{MARGIN} {y}H{right}"));
        let down = (MARGIN..=right).step_by(step).map(|x| format!("M{x} {MARGIN}V{bottom}"));
        let path: String = across.chain(down).collect();
        let (colour, width) = [("#afb8c1", 1), (INK, 2), (INK, 5)][level];
        self.elements.push(format!(
            r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
        ));
    }

    fn mark(&mut self, tile: Tile, outcome: Option<Outcome>, opacity: f64) {
        let (left, top, side) = self.bounds(tile);
        let (x, y) = (left + side / 2, top + side / 2);
        let reach = side * if tile.2 == 1 { 24 } else { 34 } / 100;
        let stroke = |colour| {
            format!(
                r#"stroke="{colour}" stroke-width="{:.1}" opacity="{opacity}""#,
                side as f64 / 11.0
            )
        };
        match outcome {
            None => {}
            Some(Outcome::Drawn) => {
                self.rect(tile, 0, &format!(r#"fill="{FAINT}" opacity="0.25""#));
            }
            Some(Outcome::Won(Player::X)) => self.elements.push(format!(
                r#"<path d="M{0} {1}l{2} {2}m0-{2}l-{2} {2}" {3} stroke-linecap="round"/>"#,
                x - reach,
                y - reach,
                2 * reach,
                stroke("#cf222e"),
            )),
            Some(Outcome::Won(Player::O)) => self.elements.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="{}" fill="none" {}/>"#,
                reach * 11 / 10,
                stroke("#0969da"),
            )),
        }
    }

    fn coordinates(&mut self, cells: &Cells) {
        let unit = self.unit;
        let middle = |index: usize| MARGIN + index * unit + unit / 2;
        let columns =
            cells.columns.iter().zip(0..).map(|(name, at)| (middle(at), MARGIN - 10, name));
        let rows =
            cells.rows.iter().zip(0..).map(|((name, _), at)| (MARGIN - 15, middle(at) + 4, name));
        self.elements.extend(columns.chain(rows).map(|(x, y, name)| {
            format!(r#"<text x="{x}" y="{y}" fill="{FAINT}" text-anchor="middle">{name}</text>"#)
        }));
    }

    /// Wraps the elements in a document. The `title` is made of squares' names and fixed words, so
    /// it needs no escaping.
    fn finish(self, columns: usize, rows: usize, title: &str) -> String {
        let (right, bottom, _) = self.bounds(Tile(columns, rows, 1));
        let (width, height) =
            (right.max(MARGIN + CHARACTER * title.len()) + MARGIN, bottom + MARGIN);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{elements}
<text x="{MARGIN}" y="{baseline}" fill="{INK}">{title}</text>
</svg>
"#,
            elements = self.elements.join("\n"),
            baseline = bottom + 23,
        )
    }
}
