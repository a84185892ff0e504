//! Where things go in an SVG picture, and the elements that draw them.

use crate::picture::Cells;
use crate::picture::cells::{COLUMNS, ROWS};
use crate::picture::view::Look;
use crate::rules::{Outcome, Player};

/// The room around the board, for coordinates and the title.
pub(super) const MARGIN: usize = 36;

/// Where three levels are shown: the gap between small boards, what large ones have on top of
/// that, and the rim of a large one.
const SMALL_GAP: usize = 8;
const LARGE_GAP: usize = 30;
const RIM: usize = 7;

pub(super) const INK: &str = "#24292f";
const FAINT: &str = "#6e7781";
const GRID: &str = "#afb8c1";

pub(super) const WINNING: &str = r##"fill="#fff1a8""##;
pub(super) const PLAYABLE: &str = r##"fill="#d3f3d9""##;
pub(super) const LAST: &str = r##"fill="none" stroke="#bf8700" stroke-width="2""##;
const FOUL: &str = r##"fill="none" stroke="#fb8f44" opacity="0.4""##;

/// A player's colour, and a tint of it.
fn colours(player: Player) -> (&'static str, &'static str) {
    match player {
        Player::X => ("#cf222e", "#ffd8d3"),
        Player::O => ("#0969da", "#cde6ff"),
    }
}

/// What lies over what, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    LargePanel,
    SmallPanel,
    Fill,
    /// The lines of a level, from the innermost.
    Grid(usize),
    Mark,
    Overlay,
    Label,
}

/// A square part of the board. Its side is in innermost squares, and its column and row count
/// tiles of that size from the top left.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) column: usize,
    pub(super) row: usize,
    pub(super) side: usize,
}

/// The elements of a picture.
pub(super) struct Sheet {
    pub(super) elements: Vec<(Layer, String)>,
    columns: usize,
    rows: usize,
    /// The side of an innermost square.
    unit: usize,
    has_gaps: bool,
}

impl Sheet {
    pub(super) fn new(columns: usize, rows: usize, has_gaps: bool) -> Self {
        let unit = (360 / columns.max(rows)).clamp(24, 80);
        Self { elements: Vec::new(), columns, rows, unit, has_gaps }
    }

    /// Where a column or row of innermost squares begins.
    fn start(&self, index: usize) -> usize {
        let gaps = if self.has_gaps { index / 3 * SMALL_GAP + index / 9 * LARGE_GAP } else { 0 };
        MARGIN + index * self.unit + gaps
    }

    /// The board's right and bottom edges.
    pub(super) fn corner(&self) -> (usize, usize) {
        (self.start(self.columns - 1) + self.unit, self.start(self.rows - 1) + self.unit)
    }

    /// A tile's left edge, top edge and side.
    fn bounds(&self, Tile { column, row, side }: Tile) -> (usize, usize, usize) {
        let length = self.start(side - 1) + self.unit - MARGIN;
        (self.start(column * side), self.start(row * side), length)
    }

    fn square(&mut self, layer: Layer, (x, y, side): (usize, usize, usize), style: &str) {
        let element = format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}/>"#);
        self.elements.push((layer, element));
    }

    pub(super) fn rect(&mut self, layer: Layer, tile: Tile, inset: usize, style: &str) {
        let (x, y, side) = self.bounds(tile);
        self.square(layer, (x + inset, y + inset, side - 2 * inset), style);
    }

    fn label(&mut self, (x, y): (usize, usize), style: &str, text: &str) {
        let element =
            format!(r#"<text x="{x}" y="{y}" {style} text-anchor="middle">{text}</text>"#);
        self.elements.push((Layer::Label, element));
    }

    /// Draws the lines between the squares that are `level` levels out from the innermost.
    pub(super) fn lines(&mut self, level: usize) {
        let ((right, bottom), step) = (self.corner(), 3_usize.pow(level as u32) * self.unit);
        let across = (MARGIN..=bottom).step_by(step).map(|y| format!("M{MARGIN} {y}H{right}"));
        let down = (MARGIN..=right).step_by(step).map(|x| format!("M{x} {MARGIN}V{bottom}"));
        let path: String = across.chain(down).collect();
        let (colour, width) = if level == 0 { (GRID, 1) } else { (INK, 2) };
        let style = format!(r#"stroke="{colour}" stroke-width="{width}" stroke-linecap="square""#);
        self.elements.push((Layer::Grid(level), format!(r#"<path d="{path}" {style}/>"#)));
    }

    /// Draws one of the nine large boards of three levels, with its name and outcome above it.
    pub(super) fn large_panel(&mut self, tile: Tile, look: Look) {
        let name = format!("{}{}", ROWS[tile.row], COLUMNS[tile.column]);
        let ((colour, tint), words) = match look.outcome {
            Some(Outcome::Won(player)) => (colours(player), format!("{name}, won by {player}")),
            Some(Outcome::Drawn) => ((FAINT, "#d0d7de"), format!("{name}, drawn")),
            None => ((FAINT, "#f6f8fa"), name),
        };
        let (x, y, side) = self.bounds(tile);
        let width = if look.is_winning { 5 } else { 1 + usize::from(look.outcome.is_some()) };
        let style = format!(r#"rx="6" fill="{tint}" stroke="{colour}" stroke-width="{width}""#);
        self.square(Layer::LargePanel, (x - RIM, y - RIM, side + 2 * RIM), &style);
        let style = format!(r#"fill="{colour}" font-size="15" font-weight="bold""#);
        self.label((x + side / 2, y - RIM - 6), &style, &words);
    }

    /// Draws an innermost board of three levels, with its lines.
    pub(super) fn small_panel(&mut self, tile: Tile, look: Look) {
        let ((x, y, side), unit) = (self.bounds(tile), self.unit);
        let (colour, tint) = match look.outcome {
            Some(Outcome::Won(player)) => colours(player),
            _ => (GRID, "white"),
        };
        let border = if look.is_winning {
            format!(r#""{colour}" stroke-width="3""#)
        } else {
            format!(r#""{GRID}""#)
        };
        self.square(Layer::SmallPanel, (x, y, side), &format!(r#"fill="{tint}" stroke={border}"#));
        let lines =
            [unit, 2 * unit].map(|at| format!("M{x} {}h{side}M{} {y}v{side}", y + at, x + at));
        let element = format!(r#"<path d="{}" stroke="{GRID}" opacity="0.6"/>"#, lines.concat());
        self.elements.push((Layer::Grid(0), element));
    }

    /// Draws an X or an O, or greys a drawn board.
    pub(super) fn mark(
        &mut self,
        layer: Layer,
        tile: Tile,
        outcome: Option<Outcome>,
        opacity: f64,
    ) {
        let player = match outcome {
            None => return,
            Some(Outcome::Drawn) => {
                return self.rect(layer, tile, 0, &format!(r#"fill="{FAINT}" opacity="0.25""#));
            }
            Some(Outcome::Won(player)) => player,
        };
        let ((x, y), side) = (self.centre(tile), self.bounds(tile).2);
        let reach = side * if tile.side == 1 { 24 } else { 34 } / 100;
        let (colour, width) = (colours(player).0, side as f64 / 11.0);
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width:.1}" opacity="{opacity}""#);
        let (x0, y0, across, radius) = (x - reach, y - reach, 2 * reach, reach * 11 / 10);
        let element = match player {
            Player::X => {
                let cross = format!("M{x0} {y0}l{across} {across}m0-{across}l-{across} {across}");
                format!(r#"<path d="{cross}" {stroke} stroke-linecap="round"/>"#)
            }
            Player::O => {
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" {stroke}/>"#)
            }
        };
        self.elements.push((layer, element));
    }

    fn centre(&self, tile: Tile) -> (usize, usize) {
        let (left, top, side) = self.bounds(tile);
        (left + side / 2, top + side / 2)
    }

    /// Draws the sign of a forbidden square: a dark disc with a bar.
    pub(super) fn no_entry(&mut self, tile: Tile) {
        let ((x, y), radius) = (self.centre(tile), self.unit / 4);
        let (left, across, width) = (x - radius * 2 / 3, radius * 2 / 3 * 2, radius / 3);
        self.elements.extend([
            (Layer::Mark, format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{INK}"/>"#)),
            (
                Layer::Overlay,
                format!(
                    r#"<path d="M{left} {y}h{across}" stroke="white" stroke-width="{width}"/>"#
                ),
            ),
        ]);
    }

    /// Draws a broad line under some `tiles`.
    pub(super) fn band(&mut self, tiles: impl Iterator<Item = Tile>) {
        let points: Vec<_> =
            tiles.map(|tile| self.centre(tile)).map(|(x, y)| format!("{x} {y}")).collect();
        let (path, width) = (points.join("L"), self.unit * 3 / 4);
        let style = format!(r#"{FOUL} stroke-width="{width}" stroke-linecap="round""#);
        self.elements.push((Layer::Fill, format!(r#"<path d="M{path}" {style}/>"#)));
    }

    /// Draws a move as a stone with its number: filled for X, and hollow for O.
    pub(super) fn stone(&mut self, tile: Tile, player: Player, number: usize, is_winning: bool) {
        let ((x, y), side) = (self.centre(tile), self.bounds(tile).2);
        let (colour, radius) = (colours(player).0, side * 44 / 100);
        let (fill, ink) = if player == Player::X { (colour, "white") } else { ("white", colour) };
        let (rim, width) = if is_winning { (INK, 2.5) } else { (colour, 1.5) };
        let style = format!(r#"fill="{fill}" stroke="{rim}" stroke-width="{width}""#);
        self.elements
            .push((Layer::Label, format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#)));
        let digits = number.to_string();
        let font = (side / 2).min(side * 6 / (5 * digits.len()));
        self.label((x, y + font * 3 / 8), &format!(r#"fill="{ink}" font-size="{font}""#), &digits);
    }

    pub(super) fn coordinates(&mut self, cells: &Cells) {
        let (style, half) = (format!(r#"fill="{FAINT}""#), self.unit / 2);
        for (column, name) in cells.columns.iter().enumerate() {
            self.label((self.start(column) + half, MARGIN - 10), &style, name);
        }
        for (row, (name, _)) in cells.rows.iter().enumerate() {
            self.label((MARGIN - 15, self.start(row) + half + 4), &style, name);
        }
    }
}
