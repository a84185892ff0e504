//! A game as one web page, which needs no other file and no network, and as the parts of that page. The
//! website shows the same parts, with the same `viewer.js` and `viewer.css`.

mod chart;
mod key;

use super::{Frame, Replay, Study};
use crate::analysis::Lessons;
use crate::game::Position;
use crate::notation::Notation;
use crate::picture::{Flipbook, Picture};
use crate::{caption, escape};

/// What a web page shows of a replay besides its board. Each text is HTML, in which users' text is escaped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parts {
    /// The items of the list of moves, each with its caption. The first is hidden, and is the start.
    pub moves: String,
    /// With lessons, the sentence on the turning point and the chart.
    pub analysis: String,
    /// The key to the colours and signs, and the game's rules.
    pub key: String,
}

impl Study {
    /// The parts of a web page that shows its replay, perhaps with the `lessons` of its game.
    #[must_use]
    pub fn parts(&self, lessons: Option<&Lessons>) -> Parts {
        let replay = self.replay();
        Parts {
            moves: replay.list(lessons, |_, _| {}),
            analysis: lessons.map(|lessons| self.main().analysis(lessons)).unwrap_or_default(),
            key: key::list(&replay, lessons.is_some()),
        }
    }
}

impl Replay<'_> {
    /// The replay as one web page, which needs no other file and no network. With the `lessons` of its
    /// game, the page shows the mistakes, the better moves and a chart of the chances.
    #[must_use]
    pub fn page(&self, lessons: Option<&Lessons>) -> String {
        let (mut board, mut closing) = (Flipbook::default(), String::new());
        let moves = self.list(lessons, |picture, caption| {
            board.add(picture);
            caption.clone_into(&mut closing);
        });
        let unlabelled = || format!("Replay: {}", caption::game(self.game.record()));
        let title = self.game.tags().label().map_or_else(unlabelled, caption::title);
        format!(
            include_str!("page.html"),
            style = inlined([include_str!("viewer.css"), include_str!("page.css")]),
            script = inlined([include_str!("viewer.js"), include_str!("page.js")]),
            title = escaped(&title),
            board = board,
            closing = closing,
            first = self.moves.start() - 1,
            last = self.moves.end(),
            analysis = lessons.map(|lessons| self.analysis(lessons)).unwrap_or_default(),
            key = key::list(self, lessons.is_some()),
            moves = moves,
        )
    }

    /// The items of the list of moves. `on_item` gets the picture of each, and its caption as HTML.
    fn list(
        &self,
        lessons: Option<&Lessons>,
        mut on_item: impl FnMut(&Picture<'_>, &str),
    ) -> String {
        let skipped = self.moves.start() - 1;
        let mut position = self.start();
        let picture = self.picture(&position);
        let sentences = [
            caption::players(self.game),
            (skipped > 0).then(|| format!("After move {skipped}.")),
            Some(picture.title()),
            self.stated_ending(skipped),
        ];
        let opening = escaped(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
        on_item(&picture, &opening);
        let mut items = vec![format!(
            r#"<li hidden><button data-hash="{skipped}" data-ply="{skipped}" data-caption="{opening}"></button></li>"#
        )];
        for frame in self.frames() {
            let played = frame.play(Notation::STANDARD, &mut position);
            let (picture, ply) = (self.picture(&position), frame.ply);
            let lessons = frame.analysed_ply().and(lessons);
            let better = frame.better(lessons);
            let mut sentences = vec![played, picture.title()];
            sentences.extend(lessons.and_then(|it| it.verdict(ply, Notation::STANDARD)));
            let named = [frame.square].into_iter().chain(better.iter().copied());
            sentences.extend(caption::out_of_view(self.board, named));
            sentences.extend(self.stated_ending(ply));
            let caption = escaped(&sentences.join(" "));
            on_item(&frame.mark(picture, &better), &caption);
            items.push(item(frame, &position, &caption, lessons));
        }
        items.join("\n")
    }

    /// The sentence on the turning point, and the chart.
    fn analysis(&self, lessons: &Lessons) -> String {
        let mut words = escaped(&lessons.conclusion(&self.moves, Notation::STANDARD));
        if let Some(ply) = lessons.turning_ply.filter(|ply| self.moves.contains(ply)) {
            words = format!(r#"<button data-ply="{ply}">{words}</button>"#);
        }
        let chart = chart::draw(lessons, self.moves.start() - 1..=*self.moves.end());
        format!("<p id=\"turning\">{words}</p>\n{chart}")
    }
}

/// Some style sheets or scripts as one, which has nothing to import, and without their lines of comments.
fn inlined(files: [&str; 2]) -> String {
    let is_idle = |line: &str| ["/", "* ", "*/", "import "].iter().any(|it| line.starts_with(it));
    let lines = files.into_iter().flat_map(str::lines).map(str::trim);
    lines.filter(|line| !line.is_empty() && !is_idle(line)).collect::<Vec<_>>().join("\n")
}

/// A move's item in the list.
fn item(frame: Frame, position: &Position, caption: &str, lessons: Option<&Lessons>) -> String {
    let Frame { place, ply, square, .. } = frame;
    let (class, hash, label) = if let Some(reason) = frame.rejection {
        let words = format!("{} tries {square}: {reason}", position.turn());
        ("rejected", format!("rejected-{place}"), escaped(&words))
    } else {
        let mark = lessons.map_or("", |lessons| lessons.mark(ply));
        let is_turning = lessons.is_some_and(|lessons| lessons.turning_ply == Some(ply));
        let ring = if is_turning { r#"<i role="img" aria-label="turning point"></i>"# } else { "" };
        let label = format!("<span>{ply}</span> {square} <b>{mark}</b>{ring}");
        (position.turn().other().name(), ply.to_string(), label)
    };
    let line = if frame.is_tried { " in-line" } else { "" };
    format!(
        r#"<li class="{class}{line}"><button data-hash="{hash}" data-ply="{ply}" data-caption="{caption}">{label}</button></li>"#
    )
}

/// `words` as HTML, for an element or for an attribute in double quotes.
fn escaped(words: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let words = escape::controls(words).into_owned();
    entities.into_iter().fold(words, |words, (sign, entity)| words.replace(sign, entity))
}
