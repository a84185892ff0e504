//! The colours of pictures.

use std::fmt;

use anstyle::{AnsiColor, Style};
use supertoe::Player;
use supertoe::picture::{Ink, Picture};

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Faint => Style::new().dimmed(),
        Ink::Mark(Player::X) => AnsiColor::Red.on_default().bold(),
        Ink::Mark(Player::O) => AnsiColor::Cyan.on_default().bold(),
        Ink::Playable => AnsiColor::Green.on_default(),
        Ink::Accent => AnsiColor::Yellow.on_default(),
        _ => Style::new(),
    }
}

/// A picture in colour, without a line ending after its last line.
pub struct Painted<'a>(pub Picture<'a>);

impl fmt::Display for Painted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, runs) in self.0.lines().into_iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            for (text, style) in runs.into_iter().map(|(text, ink)| (text, style(ink))) {
                write!(f, "{style}{text}{style:#}")?;
            }
        }
        Ok(())
    }
}
