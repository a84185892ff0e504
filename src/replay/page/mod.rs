//! A game as one web page, which needs no other file and no network.

mod chart;
mod key;

use super::{Frame, Replay};
use crate::analysis::Lessons;
use crate::game::Position;
use crate::notation::Notation;
use crate::picture::Flipbook;
use crate::{caption, escape};

impl Replay<'_> {
    /// The replay as one web page, which needs no other file and no network. With the `lessons` of its
    /// game, the page shows the mistakes, the better moves and a chart of the chances.
    #[must_use]
    pub fn page(&self, lessons: Option<&Lessons>) -> String {
        let record = self.game.record();
        let skipped = self.moves.start() - 1;
        let start = self.start();
        let picture = self.picture(&start);
        let mut board = Flipbook::default();
        board.add(&picture);
        let mut position = start.clone();
        let (mut items, mut closing) = (Vec::new(), String::new());
        for frame in self.frames() {
            closing = self.add_frame(frame, &mut position, lessons, &mut board);
            items.push(item(frame, &position, &closing, lessons));
        }
        let has_rejections = items.len() > self.moves.clone().count();
        let opening = [
            caption::players(self.game),
            (skipped > 0).then(|| format!("After move {skipped}.")),
            Some(picture.title()),
        ];
        let game = caption::game(record);
        let levels = record.depth() - self.board.map_or(0, |board| board.steps().count());
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            title = self
                .game
                .tags()
                .label()
                .map_or(format!("Replay: {game}"), |label| escaped(&caption::title(label))),
            game = game,
            rules = record.variant().describe(record.depth()),
            board = board,
            opening = escaped(&opening.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            closing = closing,
            first = skipped,
            last = self.moves.end(),
            analysis = lessons.map(|lessons| self.analysis(lessons)).unwrap_or_default(),
            key = key::list(record.variant(), levels, has_rejections, lessons.is_some()),
            moves = items.join("\n"),
        )
    }

    /// Makes a move, adds its picture to the `board`, and returns its whole caption as HTML.
    fn add_frame(
        &self,
        frame: Frame,
        position: &mut Position,
        lessons: Option<&Lessons>,
        board: &mut Flipbook,
    ) -> String {
        let caption = frame.play(Notation::STANDARD, position);
        let (picture, ply) = (self.picture(position), frame.ply);
        let lessons = lessons.filter(|_| frame.rejection.is_none());
        let better: Vec<_> = lessons.iter().flat_map(|lessons| lessons.alternatives(ply)).collect();
        let mut sentences = vec![caption, picture.title()];
        sentences.extend(lessons.and_then(|lessons| lessons.verdict(ply, Notation::STANDARD)));
        sentences.extend(caption::out_of_view(
            self.board,
            [frame.square].iter().chain(&better).copied(),
        ));
        sentences.extend(self.stated_ending(ply));
        board.add(&match frame.rejection {
            Some(_) => picture.tried(frame.square),
            None => picture.alternatives(better),
        });
        escaped(&sentences.join(" "))
    }

    /// The chart, and the sentence on the turning point.
    fn analysis(&self, lessons: &Lessons) -> String {
        let mut words = escaped(&lessons.conclusion(&self.moves, Notation::STANDARD));
        if let Some(ply) = lessons.turning_ply.filter(|ply| self.moves.contains(ply)) {
            words = format!(r##"<a href="#{ply}">{words}</a>"##);
        }
        let chart = chart::draw(lessons, self.moves.start() - 1..=*self.moves.end());
        format!("{chart}\n<p id=\"turning\">{words}</p>")
    }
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
    format!(
        r#"<li class="{class}"><button data-hash="{hash}" data-ply="{ply}" data-caption="{caption}">{label}</button></li>"#
    )
}

/// `words` as HTML, for an element or for an attribute in double quotes.
fn escaped(words: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let words = escape::controls(words).into_owned();
    entities.into_iter().fold(words, |words, (sign, entity)| words.replace(sign, entity))
}
