//! The screen's colours. They are of middle brightness, to be read on dark and on light, and they
//! only repeat what the characters say.

use ratatui::style::{Color, Style};
use supertoe::Player;
use supertoe::picture::Ink;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const SELECTED: Style = Style::new().fg(Color::Reset).reversed().not_dim();
pub const BUTTON: Style = Style::new().bold().underlined();

pub fn style(ink: Ink) -> Style {
    let coloured = |index| STRONG.fg(Color::Indexed(index));
    match ink {
        Ink::Faint => FAINT,
        Ink::Mark(Player::X) => coloured(167),
        Ink::Mark(Player::O) => coloured(32),
        Ink::Playable => coloured(28),
        Ink::Accent => coloured(136),
        Ink::Candidate => coloured(134),
        _ => Style::new(),
    }
}
