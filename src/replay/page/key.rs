//! The key to a page's colours and signs, and the game's rules.

use crate::caption;
use crate::replay::Replay;

/// The entries that the pictures of a `replay` can need. Each has the class that draws its sample.
pub(super) fn list(replay: &Replay<'_>, is_analysed: bool) -> String {
    let record = replay.game().record();
    let variant = record.variant();
    let levels = replay.picture(&replay.start()).levels();
    let has_rejections = replay.frames().any(|frame| frame.rejection.is_some());
    let entries = [
        (true, "x", "X"),
        (true, "o", "O"),
        (true, "last", "the last move played"),
        (is_analysed, "best", "better in its place"),
        (is_analysed, "candidate", "next best in its place"),
        (is_analysed, "blunder", "?? a proven blunder"),
        (is_analysed, "mistake", "? a likely mistake"),
        (is_analysed, "turning", "the turning point"),
        (variant.sends(), "playable", "where the next move may go"),
        (levels < 3, "winning", "a square of a winning line"),
        (levels > 1, "won-x", "a board that X has won"),
        (levels > 1, "won-o", "a board that O has won"),
        (levels > 1, "line", "a board of a winning line"),
        (levels > 1, "drawn", "a drawn board"),
        (variant.has_fouls(), "forbidden", "forbidden to X"),
        (has_rejections, "tried", "a rejected move"),
        (has_rejections && variant.has_fouls(), "foul", "the lines that make it a foul"),
    ];
    let items = entries.into_iter().filter(|&(is_needed, ..)| is_needed);
    let items =
        items.map(|(_, class, words)| format!(r#"<li><i class="{class}"></i>{words}</li>"#));
    let chart = "<p>Words are proven, and percentages are estimates. Where markers on the chart would \
        touch, it keeps the costlier; the list has them all.</p>";
    let items: Vec<_> = items.collect();
    format!(
        "<p><b>{}:</b> {}</p>\n<ul id=\"key\">\n{}\n</ul>\n{}",
        caption::game(record),
        variant.describe(record.depth()),
        items.join("\n"),
        if is_analysed { chart } else { "" }
    )
}
