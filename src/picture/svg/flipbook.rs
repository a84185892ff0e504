//! Many pictures of one board in a single SVG element.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::sheet::Layer;
use super::{draw, opening_tag};
use crate::picture::Picture;

/// Pictures of one board as the frames of an `<svg>` element, for a web page to step through.
///
/// What frames share is written once. A shape that is not in all of them has the attribute
/// `data-frames`, such as `0-3 7-7`, which lists its frames from 0. Those that are not in the last
/// frame have `display="none"`.
///
/// The page can change the colours through custom properties of CSS: `--paper`, `--panel`,
/// `--grid`, `--faint`, `--ink`, `--x`, `--x-tint`, `--o`, `--o-tint`, `--drawn`, `--winning`,
/// `--playable`, `--rejected` and `--candidate`.
///
/// ```
/// use supertoe::picture::{Flipbook, Picture};
/// use supertoe::Position;
///
/// let (mut position, mut book) = (Position::new("3x3".parse()?, 1)?, Flipbook::default());
/// for square in ["b2", "a1", "c3"] {
///     position.play(square.parse()?)?;
///     book.add(&Picture::new(&position));
/// }
/// assert!(book.to_string().contains(r#"<circle data-frames="1-2" "#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Flipbook {
    /// Each element, with the runs of frames that have it.
    elements: BTreeMap<(Layer, String), Vec<Range<usize>>>,
    frames: usize,
    size: (usize, usize),
}

impl Flipbook {
    /// Adds `picture` as the next frame, without its title.
    pub fn add(&mut self, picture: &Picture<'_>) {
        let (sheet, frame) = (draw(picture, true), self.frames);
        self.size = sheet.inline_size();
        self.frames += 1;
        for element in sheet.elements {
            let runs = self.elements.entry(element).or_default();
            match runs.last_mut() {
                Some(run) if run.end >= frame => run.end = frame + 1,
                _ => runs.push(frame..frame + 1),
            }
        }
    }
}

impl fmt::Display for Flipbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", opening_tag(self.size))?;
        for ((_, element), runs) in &self.elements {
            let (tag, rest) = element.split_once(' ').unwrap_or_default();
            write!(f, "{tag} ")?;
            if runs[0] != (0..self.frames) {
                let listed: Vec<_> =
                    runs.iter().map(|run| format!("{}-{}", run.start, run.end - 1)).collect();
                write!(f, r#"data-frames="{}" "#, listed.join(" "))?;
            }
            let is_in_last = runs.last().is_some_and(|run| run.end == self.frames);
            writeln!(f, "{}{rest}", if is_in_last { "" } else { r#"display="none" "# })?;
        }
        f.write_str("</svg>")
    }
}
