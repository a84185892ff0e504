//! The list of moves beside the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use supertoe::Player;
use supertoe::picture::Ink;

use super::input::{Input, Targets};
use super::theme;

/// The room for a move's number, its player and its mark, with the spaces between them.
const TRIMMINGS: usize = "123 X ??".len();

/// The room for the name of a flat square in any notation. Nested names are all as long as the
/// first.
const SHORT_NAME: usize = "25,25".len();

pub struct ListedMove {
    /// Its number, unless it was rejected.
    pub ply: Option<usize>,
    pub player: Player,
    pub name: String,
    /// `??`, `?` or nothing.
    pub mark: &'static str,
}

pub struct MoveList<'a> {
    pub len: usize,
    /// Gives the move at an index. Only those in view are asked for.
    pub get: &'a dyn Fn(usize) -> ListedMove,
    pub selected: Option<usize>,
    /// The index that must be in view.
    pub focus: usize,
}

impl MoveList<'_> {
    pub fn render(&self, area: Rect, screen: &mut Buffer, targets: &mut Targets) {
        let name_width = if self.len == 0 { 0 } else { (self.get)(0).name.len().max(SHORT_NAME) };
        let width = (name_width + TRIMMINGS).min(area.width.into());
        let columns = if 2 * width <= area.width.into() { 2 } else { 1 };
        let (rows, height) = (self.len.div_ceil(columns), usize::from(area.height));
        let top =
            (self.focus / columns).saturating_sub(height / 2).min(rows.saturating_sub(height));
        for index in top * columns..self.len.min((top + height) * columns) {
            let (x, y) = (index % columns * width, index / columns - top);
            let place = Rect::new(area.x + x as u16, area.y + y as u16, width as u16, 1);
            let ListedMove { ply, player, name, mark } = (self.get)(index);
            let number = ply.map_or("rej".into(), |ply| format!("{ply:>3}"));
            let line = Line::from_iter([
                Span::styled(number, theme::FAINT),
                Span::styled(format!(" {player} "), theme::style(Ink::Mark(player))),
                Span::raw(name),
                Span::styled(mark, theme::STRONG),
            ]);
            screen.set_line(place.x, place.y, &line, place.width);
            if self.selected == Some(index) {
                screen.set_style(place, theme::SELECTED);
            }
            targets.0.push((place, Input::Select(index)));
        }
    }
}
