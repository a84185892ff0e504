//! Positions as SVG.

mod colour;
mod flipbook;
mod sheet;
mod surface;

use std::collections::HashMap;

use colour::{CANDIDATE, INK, PAPER, PLAYABLE, REJECTED, WINNING};
pub use flipbook::Flipbook;
use sheet::{Layer, MARGIN, Sheet, Tile};
pub use surface::Surface;

use super::view::{Access, BEST, Look};
use super::{Cells, Picture};
use crate::rules::{Outcome, Square};

/// The width that the longest title needs for each character.
const CHARACTER: usize = 7;

/// What the marks in a won board fade to. Among two levels, those that won it do not.
const FADED: f64 = 0.3;

/// What all shapes inherit.
const STYLE: &str = r#"font-family="sans-serif" font-size="12" stroke-linecap="round""#;

/// A standalone document. The title is made of squares' names and fixed words, so it needs no
/// escaping.
pub(super) fn document(picture: &Picture<'_>) -> String {
    let (mut sheet, mut title) = (draw(picture, false), picture.title());
    if picture.is_numbered {
        title += " X has the filled stones.";
    }
    let (right, bottom) = sheet.corner();
    let (width, height) = (right.max(MARGIN + CHARACTER * title.len()) + MARGIN, bottom + MARGIN);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {STYLE}>
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{paper}"/>
{elements}
<text x="{MARGIN}" y="{baseline}" fill="{ink}">{title}</text>
</svg>
"#,
        elements = sheet.markup(),
        paper = PAPER.hex,
        ink = INK.hex,
        baseline = bottom + 23,
    )
}

/// The start of an `<svg>` element within a web page.
fn opening_tag((width, height): (usize, usize)) -> String {
    format!(r#"<svg viewBox="0 0 {width} {height}" {STYLE}>"#)
}

/// With `is_themed`, a web page can change the colours.
fn draw(picture: &Picture<'_>, is_themed: bool) -> Sheet {
    let (cells, levels) = (Cells::of(picture), picture.levels());
    let mut sheet = Sheet::new(&cells, levels, is_themed);
    squares(&mut sheet, picture, &cells);
    if levels == 1 {
        sheet.lines();
    } else {
        panels(&mut sheet, picture);
    }
    if levels < 3 {
        sheet.coordinates(&cells);
    }
    let grid = picture.position.record().grid();
    for line in picture.foul_lines() {
        let places = line.iter().filter_map(|&square| grid.column_and_row(square));
        sheet.band(places.map(|(x, y)| Tile { column: x as usize, row: y as usize, side: 1 }));
    }
    sheet
}

/// The boards that are `level` levels in from the whole picture.
fn boards(picture: &Picture<'_>, level: usize) -> impl Iterator<Item = (Tile, Look)> {
    let [count, side] = [level, picture.levels() - level].map(|power| 3_usize.pow(power as u32));
    (0..count * count).map(move |board| {
        let (column, row) = (board % count, board / count);
        (Tile { column, row, side }, picture.look(picture.square(level, column, row)))
    })
}

/// Draws the innermost squares.
fn squares(sheet: &mut Sheet, picture: &Picture<'_>, cells: &Cells) {
    let (numbers, is_deep) = (move_numbers(picture, cells), picture.levels() == 3);
    for (row, (_, squares)) in cells.rows.iter().enumerate() {
        for (column, &square) in squares.iter().enumerate() {
            let (tile, look) = (Tile { column, row, side: 1 }, picture.look(square));
            if look.is_winning && !is_deep {
                sheet.fill(Layer::Fill, tile, WINNING);
            } else if look.access == Some(Access::Playable) {
                sheet.fill(Layer::Fill, tile, PLAYABLE);
            }
            let is_in_won_board = picture.levels() > 1 && {
                let board = picture.square(picture.levels() - 1, column / 3, row / 3);
                matches!(picture.position.outcome_at(board), Some(Outcome::Won(_)))
            };
            let is_under_mark = is_deep && is_in_won_board;
            match (look.outcome, numbers.get(&square), look.candidate) {
                (Some(Outcome::Won(player)), Some(&Some(number)), _) => {
                    sheet.stone(tile, player, number, look.is_winning);
                }
                (Some(Outcome::Won(player)), ..) if !is_under_mark => {
                    let matters =
                        !is_in_won_board || look.is_winning || look.is_last || look.is_tried;
                    sheet.mark(Layer::Mark, tile, player, if matters { 1.0 } else { FADED });
                }
                (Some(Outcome::Won(player)), ..) if look.is_last || look.is_tried => {
                    sheet.fill(Layer::Patch, tile, PAPER);
                    sheet.mark(Layer::Pointer, tile, player, 1.0);
                }
                (Some(Outcome::Won(player)), ..) => sheet.mark(Layer::Mark, tile, player, FADED),
                (.., Some(letter)) => sheet.candidate(tile, letter),
                _ if look.access == Some(Access::Forbidden) => sheet.no_entry(tile),
                _ => {}
            }
            // Among three levels a single square is hard to find.
            match (look.candidate, look.is_tried, look.is_last) {
                _ if !is_deep => {}
                (Some(BEST), ..) => sheet.ring(tile, CANDIDATE),
                (_, true, _) => sheet.ring(tile, REJECTED),
                (.., true) => sheet.ring(tile, INK),
                _ => {}
            }
            if look.is_tried {
                sheet.frame(tile, 1, REJECTED, 4.0);
            } else if look.is_last {
                sheet.frame(tile, if picture.is_numbered { 0 } else { 2 }, INK, 1.5);
            }
        }
    }
}

/// If the picture is numbered, the number of the move on each of its squares.
fn move_numbers(picture: &Picture<'_>, cells: &Cells) -> HashMap<Square, Option<usize>> {
    if !picture.is_numbered {
        return HashMap::new();
    }
    let squares = cells.rows.iter().flat_map(|(_, squares)| squares);
    let mut numbers: HashMap<_, _> = squares.map(|&square| (square, None)).collect();
    for (number, &square) in (1..).zip(picture.position.record().moves()) {
        numbers.entry(square).and_modify(|known| *known = Some(number));
    }
    numbers
}

/// Draws the inner boards as panels with gaps between them, each tinted by who has won it.
fn panels(sheet: &mut Sheet, picture: &Picture<'_>) {
    let is_deep = picture.levels() == 3;
    for (tile, look) in boards(picture, 1) {
        sheet.name(tile, look);
        if is_deep {
            sheet.large_panel(tile, look);
        }
    }
    for (tile, look) in boards(picture, picture.levels() - 1) {
        sheet.small_panel(tile, look);
        if let Some(Outcome::Won(player)) = look.outcome.filter(|_| !picture.is_numbered) {
            sheet.mark(Layer::Overlay, tile, player, if is_deep { 0.9 } else { 0.25 });
        }
    }
}
