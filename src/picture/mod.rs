//! Pictures of a position, in characters and as SVG. Their look may change between releases.
//!
//! ```
//! use supertoe::picture::Picture;
//! use supertoe::{Position, Record};
//!
//! let position = Position::from(&"3x3: 5 1".parse::<Record>()?);
//! let picture = Picture::new(&position);
//!
//! assert!(picture.to_string().ends_with("X to move."));
//! assert!(picture.svg().starts_with("<svg"));
//! # Ok::<(), supertoe::ParseError>(())
//! ```

mod canvas;
mod cells;
mod flat;
mod nested;
mod svg;
mod view;

use std::fmt;

pub use canvas::Ink;
use cells::Cells;
pub use svg::Flipbook;
pub use view::{Picture, ZoomError};

impl Picture<'_> {
    /// The picture in characters, with a key and a line on how the game stands. Each line is a
    /// list of runs of text in one ink, for the caller to colour.
    #[must_use]
    pub fn lines(&self) -> Vec<Vec<(String, Ink)>> {
        let draw = if self.levels() == 1 { flat::draw } else { nested::draw };
        let mut canvas = draw(self, &Cells::of(self));
        canvas.add_key(self.marked_moves().count());
        canvas.add_line(&self.title(), Ink::Plain);
        canvas.lines().map(Iterator::collect).collect()
    }

    /// The picture as a standalone SVG document.
    #[must_use]
    pub fn svg(&self) -> String {
        svg::document(self)
    }
}

/// Writes the [lines](Picture::lines) without colour, and with no line feed after the last.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |runs: Vec<(String, Ink)>| runs.into_iter().map(|(text, _)| text).collect();
        f.write_str(&self.lines().into_iter().map(plain).collect::<Vec<String>>().join("\n"))
    }
}
