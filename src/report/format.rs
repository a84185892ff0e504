//! The one list of output formats.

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

crate::named::identified_by_name!(Format);
