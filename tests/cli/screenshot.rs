//! Draws what an emulated terminal shows as SVG, for the docs.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

/// The width and height of a character, and the margin around them all.
const CELL: (u16, u16) = (9, 18);
const MARGIN: u16 = 12;

const BACKGROUND: &str = "#1c1f24";

/// The colour of a cell's character. The screen uses only xterm's cube of 6 × 6 × 6 colours.
fn colour(cell: &Cell) -> String {
    let level = |step: u8| if step.is_multiple_of(6) { 0 } else { 55 + 40 * (step % 6) };
    match cell.fgcolor() {
        Color::Idx(index @ 16..232) => {
            let [red, green, blue] = [36, 6, 1].map(|unit| level((index - 16) / unit));
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        _ if cell.dim() => "#8b9098".into(),
        _ => "#e4e6ea".into(),
    }
}

pub fn svg(screen: &Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (columns * CELL.0 + 2 * MARGIN, rows * CELL.1 + 2 * MARGIN);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">
<rect width="{width}" height="{height}" rx="6" fill="{BACKGROUND}"/>
"#
    );
    let look = |cell: &Cell| (colour(cell), cell.bold(), cell.underline(), cell.inverse());
    for row in 0..rows {
        let cells: Vec<_> =
            (0..columns).map(|x| (MARGIN + x * CELL.0, screen.cell(row, x).unwrap())).collect();
        for run in cells.chunk_by(|left, right| look(left.1) == look(right.1)) {
            let ((mut fill, is_bold, is_underlined, is_inverse), top) =
                (look(run[0].1), MARGIN + row * CELL.1);
            if is_inverse {
                let (x, width, height) = (run[0].0, run.len() as u16 * CELL.0, CELL.1);
                writeln!(
                    svg,
                    r#"<rect x="{x}" y="{top}" width="{width}" height="{height}" fill="{fill}"/>"#
                )
                .unwrap();
                fill = BACKGROUND.into();
            }
            // Each character has its own place, so that the columns line up in any font.
            let signs = run.iter().filter(|(_, cell)| !cell.contents().trim().is_empty());
            let (places, text): (Vec<_>, String) =
                signs.map(|(x, cell)| (x.to_string(), cell.contents())).unzip();
            let weight = if is_bold { r#" font-weight="bold""# } else { "" };
            let line = if is_underlined { r#" text-decoration="underline""# } else { "" };
            if !text.is_empty() {
                let (x, y, text) =
                    (places.join(" "), top + 14, text.replace('&', "&amp;").replace('<', "&lt;"));
                writeln!(svg, r#"<text x="{x}" y="{y}" fill="{fill}"{weight}{line}>{text}</text>"#)
                    .unwrap();
            }
        }
    }
    svg + "</svg>\n"
}
