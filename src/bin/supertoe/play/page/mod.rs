//! A game as one web page, which needs no other file and no network.

mod chart;
mod key;

use std::ops::RangeInclusive;

use anyhow::anyhow;
use supertoe::picture::Flipbook;
use supertoe::{Position, Record, Square, escape};

use super::analysis::{Lessons, conclusion};
use super::frames::{self, Frame};
use crate::system::terminal::Failure;

/// The most moves on a page, rejected ones included. Any game of depth 4 has fewer to play.
const MAX_MOVES: usize = 10_000;

pub struct Page<'a> {
    record: &'a Record,
    /// The played moves that it shows.
    moves: RangeInclusive<usize>,
    zoom: Option<Square>,
    has_rejections: bool,
}

impl<'a> Page<'a> {
    /// Fails if the `moves` are too many, so that they are not analysed in vain.
    pub fn new(
        record: &'a Record,
        moves: RangeInclusive<usize>,
        zoom: Option<Square>,
    ) -> Result<Self, Failure> {
        let (mut count, mut has_rejections) = (0, false);
        frames::walk(record, &moves, |frame| {
            (count, has_rejections) = (count + 1, has_rejections || frame.rejection.is_some());
            if count > MAX_MOVES {
                let remedy = "choose some with --from and --to";
                return Err(anyhow!("a page holds {MAX_MOVES} moves: {remedy}").into());
            }
            Ok(())
        })?;
        Ok(Self { record, moves, zoom, has_rejections })
    }

    pub fn html(&self, label: Option<&str>, lessons: Option<&Lessons>) -> Result<String, Failure> {
        let (mut start, skipped) = (Position::from(self.record), self.moves.start() - 1);
        start.rewind(skipped);
        let (mut board, mut items) = (Flipbook::default(), Vec::new());
        let picture = frames::zoomed(&start, self.zoom)?;
        board.add(&picture);
        let mut closing = String::new();
        frames::walk(self.record, &self.moves, |frame| {
            closing = self.add_frame(&frame, lessons, &mut board)?;
            items.push(item(&frame, &closing, lessons));
            Ok(())
        })?;
        let (variant, depth) = (self.record.variant(), self.record.depth());
        let title = escaped(label.unwrap_or("A game of tic-tac-toe"));
        Ok(format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            title = title,
            game =
                if depth > 2 { format!("{variant}, depth {depth}") } else { variant.to_string() },
            rules = variant.describe(depth),
            board = board,
            opening = picture.title(),
            closing = closing,
            first = skipped,
            last = self.moves.end(),
            analysis = lessons.map(|lessons| self.analysis(lessons)).unwrap_or_default(),
            key = key::list(self.record, self.has_rejections, lessons.is_some()),
            moves = items.join("\n"),
        ))
    }

    /// Adds the picture of a move to the `board`, and returns its whole caption as HTML.
    fn add_frame(
        &self,
        frame: &Frame<'_>,
        lessons: Option<&Lessons>,
        board: &mut Flipbook,
    ) -> anyhow::Result<String> {
        let (picture, ply) = (frames::zoomed(frame.position, self.zoom)?, frame.ply());
        let mut sentences = vec![frame.caption.clone(), picture.title()];
        board.add(&match (frame.rejection, lessons) {
            (Some(_), _) => picture.tried(frame.square),
            (None, Some(lessons)) => {
                sentences.extend(lessons.verdict(ply, &|square| square.to_string()));
                picture.candidates(lessons.alternatives(ply))
            }
            (None, None) => picture,
        });
        Ok(escaped(&sentences.join(" ")))
    }

    /// The chart, and the sentence on the turning point.
    fn analysis(&self, lessons: &Lessons) -> String {
        let words = escaped(&conclusion(&lessons.analysis, &|square| square.to_string()));
        let (first, last) = (*self.moves.start(), *self.moves.end());
        let words = match lessons.turning_ply {
            Some(ply) if self.moves.contains(&ply) => format!(r##"<a href="#{ply}">{words}</a>"##),
            Some(_) => {
                format!("{words} That move is not on this page, which has moves {first} to {last}.")
            }
            None => words,
        };
        let chart = chart::draw(lessons, first - 1..=last);
        format!("{chart}\n<p id=\"turning\">{words}</p>")
    }
}

/// A move's item in the list.
fn item(frame: &Frame<'_>, caption: &str, lessons: Option<&Lessons>) -> String {
    let (Frame { place, square, position, .. }, ply) = (frame, frame.ply());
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
