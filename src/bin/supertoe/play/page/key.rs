//! The key to a page's colours and signs.

use supertoe::Record;

/// The entries that this game can need. Each has the class that draws its sample.
pub fn list(record: &Record, has_rejections: bool, is_analysed: bool) -> String {
    let (variant, is_nested) = (record.variant(), record.depth() > 1);
    let entries = [
        (true, "x", "X"),
        (true, "o", "O"),
        (true, "last", "the last move played"),
        (record.depth() < 3, "winning", "a square of a winning line"),
        (is_nested, "won-x", "a board that X has won"),
        (is_nested, "won-o", "a board that O has won"),
        (is_nested, "line", "a board of a winning line"),
        (is_nested, "drawn", "a drawn board"),
        (variant.sends(), "playable", "where the next move may go"),
        (variant.has_fouls(), "forbidden", "forbidden to X"),
        (has_rejections, "tried", "a rejected move"),
        (is_analysed, "best", "the better move"),
        (is_analysed, "candidate", "the next candidates"),
        (is_analysed, "blunder", "?? a proven blunder"),
        (is_analysed, "mistake", "? a likely mistake"),
        (is_analysed, "turning", "the turning point"),
    ];
    let items = entries.into_iter().filter(|&(is_needed, ..)| is_needed);
    let items =
        items.map(|(_, class, words)| format!(r#"<li><i class="{class}"></i>{words}</li>"#));
    let chart = "<p>Words are proven, and percentages are estimates. Where markers on the chart would \
        touch, it keeps the costlier; the list has them all.</p>";
    let items: Vec<_> = items.collect();
    format!(
        "<ul id=\"key\">\n{}\n</ul>\n{}",
        items.join("\n"),
        if is_analysed { chart } else { "" }
    )
}
