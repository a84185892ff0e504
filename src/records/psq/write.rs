//! Writes a game as Piskvork does.

use super::START;
use super::line::Line;
use crate::escape;
use crate::records::export::{Export, ExportError, Sink};
use crate::records::label;
use crate::rules::flat::Rule;

pub(in crate::records) fn write(game: &Export<'_>, sink: &mut Sink<'_>) -> Result<(), ExportError> {
    let grid = game.flat_grid()?;
    writeln!(sink, "Piskvorky {}x{}, 11:11, 0", grid.width, grid.height)?;
    for (x, y) in game.report.played_moves(game.record).map(|square| grid.place(square)) {
        writeln!(sink, "{},{},0", x + 1, y + 1)?;
    }
    let reads_back = |name: &&str| {
        matches!(Line::new(name.trim().as_bytes()), Line::Name | Line::Comment)
            && memchr::memmem::find(name.as_bytes(), START).is_none()
    };
    if let Some(names) =
        game.label.and_then(label::players).filter(|names| names.iter().all(reads_back))
    {
        writeln!(sink, "{}", names.map(escape::controls).join("\n"))?;
    }
    writeln!(sink, "-1")?;
    if let Some(rule) = game.record.variant.rule().filter(|&rule| rule != Rule::Freestyle) {
        writeln!(sink, "0,{}", rule.row().leagues[0])?;
    }
    Ok(())
}
