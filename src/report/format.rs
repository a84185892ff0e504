//! The one list of output formats.

use std::fmt;

use super::layout::Layout;
use super::{json, text, tsv};

/// A way of writing reports.
#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    pub(super) layout: &'static dyn Layout,
}

impl Format {
    /// The three lines.
    pub const TEXT: Self = Self { name: "text", layout: &text::Text };
    /// An object on one line for each game.
    pub const JSON: Self = Self { name: "json", layout: &json::Json };
    /// A header, then a row for each game.
    pub const TSV: Self = Self { name: "tsv", layout: &tsv::Tsv };

    /// All of them.
    pub const LIST: &[Self] = &[Self::TEXT, Self::JSON, Self::TSV];
}

impl Default for Format {
    fn default() -> Self {
        Self::TEXT
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Format {}

/// Writes the format's name, such as `json`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
