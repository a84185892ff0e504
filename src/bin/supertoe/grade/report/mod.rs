//! Grades for people and for other programs.

mod failure;
mod json;
mod junit;
mod text;
mod tsv;

use supertoe::escape;

use super::Grade;
pub use text::list;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Tsv,
    Junit,
}

impl Format {
    /// The whole report, with no line ending after its last line. Text may have colours.
    pub fn write(self, grades: &[Grade]) -> anyhow::Result<String> {
        Ok(match self {
            Self::Text => text::write(grades),
            Self::Json => json::write(grades),
            Self::Tsv => tsv::write(grades),
            Self::Junit => junit::write(grades)?,
        })
    }
}

/// The most lines of a program's output that are shown, and the most characters of each.
const EXCERPT: (usize, usize) = (12, 160);

/// The first lines of a program's `output`, made safe to show.
fn excerpt(output: &str) -> Vec<String> {
    let (most_lines, width) = EXCERPT;
    let shorten = |line: &str| {
        let cut = line.char_indices().nth(width).map(|(at, _)| at);
        format!(
            "{}{}",
            escape::controls(&line[..cut.unwrap_or(line.len())]),
            if cut.is_some() { "…" } else { "" }
        )
    };
    let more = output.lines().nth(most_lines).map(|_| "…".into());
    output.lines().take(most_lines).map(shorten).chain(more).collect()
}
