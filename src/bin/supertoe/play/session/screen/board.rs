//! The board on the screen. One that is too large scrolls, and its coordinates stay in view.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use supertoe::picture::{Diagram, Ink, Picture};
use supertoe::{Notation, Position, Reason, Square};

use super::input::{Input, LEAP, Targets};
use super::theme;

/// The width and height of what does not scroll: the coordinates, and a column for an arrow.
const LABELS: (u16, u16) = (3, 1);

/// How many columns and rows are kept in view around a square that must be seen.
const CONTEXT: (u16, u16) = (5, 2);

/// The sign of an empty square in the board that the move under the cursor would lead to.
const NEXT_BOARD: &str = "•";

/// How far a board is scrolled to the right and down.
pub type Scroll = (u16, u16);

pub struct Board {
    whole: Buffer,
    places: Vec<(Square, (u16, u16))>,
    /// What its signs mean.
    pub key: Vec<&'static str>,
}

impl Board {
    pub fn new(picture: &Picture<'_>, position: &Position, notation: Notation) -> Self {
        let Diagram { lines, places, key, .. } = picture.diagram();
        let span = |(text, ink): (String, Ink)| Span::styled(text, theme::style(ink));
        let lines: Vec<Line<'_>> =
            lines.into_iter().map(|runs| runs.into_iter().map(span).collect()).collect();
        let places: Vec<_> =
            places.into_iter().map(|(square, (x, y))| (square, (x as u16, y as u16))).collect();
        // The last column needs room for a bracket even while it has none.
        let ends = places.iter().map(|&(_, (x, _))| x + 2);
        let width = lines.iter().map(|line| line.width() as u16).chain(ends).max().unwrap_or(0);
        let mut whole = Buffer::empty(Rect::new(0, 0, width, lines.len() as u16));
        for (y, line) in (0..).zip(&lines) {
            whole.set_line(0, y, line, width);
        }
        // The squares' numbers on a small board are those of the standard notation only.
        for &(_, (x, y)) in places.iter().filter(|_| notation != Notation::STANDARD) {
            if whole[(x, y)].symbol().parse::<u8>().is_ok() {
                whole.set_string(x - 1, y, " ·", theme::FAINT);
            }
        }
        let mut board = Self { whole, places, key };
        board.replace_dots(" ", |square| position.check(square) == Err(Reason::BoardWon));
        board
    }

    /// Gives the empty squares that `is_chosen` picks another sign. Tells whether there were any.
    fn replace_dots(&mut self, sign: &str, is_chosen: impl Fn(Square) -> bool) -> bool {
        let mut has_any = false;
        for &(square, place) in &self.places {
            if self.whole[place].symbol() == "·" && is_chosen(square) {
                self.whole[place].set_symbol(sign);
                has_any = true;
            }
        }
        has_any
    }

    /// Marks where the player to move in the `next` position would have to play.
    pub fn preview(&mut self, next: &Position) {
        if next.sent_to().is_some() && self.replace_dots(NEXT_BOARD, |it| next.check(it).is_ok()) {
            self.key.push("• where the cursor sends");
        }
    }

    pub fn highlight(&mut self, square: Square) {
        if let Some((x, y)) = self.place(square) {
            self.whole.set_style(Rect::new(x - 1, y, 3, 1), theme::SELECTED);
        }
    }

    fn place(&self, square: Square) -> Option<(u16, u16)> {
        self.places.iter().find(|&&(it, _)| it == square).map(|&(_, place)| place)
    }

    pub fn size(&self) -> Size {
        self.whole.area.as_size()
    }

    /// Draws what fits in `area`. First it scrolls as little as it can to show each of the `wanted`
    /// squares, of which the last matters most.
    pub fn render(
        &self,
        area: Rect,
        wanted: &[Square],
        scroll: &mut Scroll,
        screen: &mut Buffer,
        targets: &mut Targets,
    ) {
        let Size { width, height } = self.size();
        // Where the board is cut, the last column or row of the area has the arrows that say so.
        let room =
            |whole: u16, part: u16| if whole > part { part.saturating_sub(1) } else { whole };
        let shown = (room(width, area.width), room(height, area.height));
        for (x, y) in wanted.iter().filter_map(|&square| self.place(square)) {
            scroll.0 = reveal(scroll.0, x, LABELS.0..shown.0, CONTEXT.0);
            scroll.1 = reveal(scroll.1, y, LABELS.1..shown.1, CONTEXT.1);
        }
        let most = (width - shown.0, height - shown.1);
        *scroll = (scroll.0.min(most.0), scroll.1.min(most.1));

        let source = |at, labels, scroll| if at < labels { at } else { at + scroll };
        for at in Rect::new(0, 0, shown.0, shown.1).positions() {
            let from = (source(at.x, LABELS.0, scroll.0), source(at.y, LABELS.1, scroll.1));
            if at.x + 1 != LABELS.0 || scroll.0 == 0 {
                screen[(area.x + at.x, area.y + at.y)] = self.whole[from].clone();
            }
        }
        let inner = Rect::new(
            area.x + LABELS.0,
            area.y + LABELS.1,
            shown.0.saturating_sub(LABELS.0),
            shown.1.saturating_sub(LABELS.1),
        );
        for &(square, (x, y)) in &self.places {
            let at = (area.x + x).checked_sub(scroll.0).zip((area.y + y).checked_sub(scroll.1));
            if let Some((x, y)) = at.filter(|&at| inner.contains(at.into())) {
                targets.0.push((Rect::new(x - 1, y, 3, 1), Input::Click(square)));
            }
        }

        let (middle, leap) = ((inner.x + inner.width / 2, inner.y + inner.height / 2), 2 * LEAP);
        for (has_more, sign, (x, y), input) in [
            (scroll.0 > 0, "◀", (inner.x - 1, middle.1), Input::Arrow(-leap, 0)),
            (scroll.0 < most.0, "▶", (inner.right(), middle.1), Input::Arrow(leap, 0)),
            (scroll.1 > 0, "▲", (area.x, area.y), Input::Arrow(0, -leap)),
            (scroll.1 < most.1, "▼", (middle.0, inner.bottom()), Input::Arrow(0, leap)),
        ] {
            if has_more && area.contains((x, y).into()) {
                screen.set_string(x, y, sign, theme::STRONG);
                targets.0.push((Rect::new(x, y, 1, 1), input));
            }
        }
    }
}

/// The nearest `scroll` along one axis that puts `at` within `window`, with some `context` around
/// it.
fn reveal(scroll: u16, at: u16, window: std::ops::Range<u16>, context: u16) -> u16 {
    let context = context.min(window.len().saturating_sub(1) as u16 / 2);
    let least = (at + context + 1).saturating_sub(window.end);
    scroll.max(least).min(at.saturating_sub(window.start + context))
}
