//! A game as one web page, which needs no other file and no network.

mod chart;
mod key;

use std::ops::RangeInclusive;

use anyhow::anyhow;
use supertoe::picture::Flipbook;
use supertoe::{Ending, Game, Position, Square, escape};

use super::analysis::Lessons;
use super::caption;
use super::frames::{self, Frame};
use crate::system::terminal::Failure;
use crate::system::terminal::prose::heading;

/// The most moves on a page, rejected ones included. Any game of depth 4 has fewer to play.
const MAX_MOVES: usize = 10_000;

pub struct Page<'a> {
    game: &'a Game<'a>,
    /// The played moves that it shows.
    moves: RangeInclusive<usize>,
    zoom: Option<Square>,
    has_rejections: bool,
}

impl<'a> Page<'a> {
    /// Fails if the `moves` are too many, so that they are not analysed in vain.
    pub fn new(
        game: &'a Game<'a>,
        moves: RangeInclusive<usize>,
        zoom: Option<Square>,
    ) -> Result<Self, Failure> {
        let (mut count, mut has_rejections) = (0, false);
        frames::walk(game.record(), &moves, |frame| {
            (count, has_rejections) = (count + 1, has_rejections || frame.rejection.is_some());
            if count > MAX_MOVES {
                let remedy = "choose some with --from and --to";
                return Err(anyhow!("a page holds {MAX_MOVES} moves: {remedy}").into());
            }
            Ok(())
        })?;
        Ok(Self { game, moves, zoom, has_rejections })
    }

    pub fn html(&self, lessons: Option<&Lessons>) -> Result<String, Failure> {
        let record = self.game.record();
        let (mut start, skipped) = (Position::from(record), self.moves.start() - 1);
        let is_stated = self.game.ending().is_some_and(Ending::is_off_board)
            && self.game.report().played == *self.moves.end();
        let stated = caption::ending(self.game).filter(|_| is_stated).map(|it| format!(" {it}"));
        start.rewind(skipped);
        let (mut board, mut items, mut closing) = (Flipbook::default(), Vec::new(), String::new());
        let picture = frames::zoomed(&start, self.zoom)?;
        board.add(&picture);
        frames::walk(record, &self.moves, |frame| {
            closing = self.add_frame(&frame, lessons, &mut board)?;
            closing.extend(stated.as_deref().filter(|_| frame.ply() == *self.moves.end()));
            items.push(item(&frame, &closing, lessons));
            Ok(())
        })?;
        let opening = [
            caption::players(self.game),
            (skipped > 0).then(|| format!("After move {skipped}.")),
            Some(picture.title()),
        ];
        let game = caption::game(record);
        let levels = record.depth() - self.zoom.map_or(0, |board| board.steps().count());
        Ok(format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            title = self
                .game
                .tags()
                .label()
                .map_or(format!("Replay: {game}"), |label| escaped(&heading(label))),
            game = game,
            rules = record.variant().describe(record.depth()),
            board = board,
            opening = escaped(&opening.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            closing = closing,
            first = skipped,
            last = self.moves.end(),
            analysis = lessons.map(|lessons| self.analysis(lessons)).unwrap_or_default(),
            key = key::list(record.variant(), levels, self.has_rejections, lessons.is_some()),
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
        let lessons = lessons.filter(|_| frame.rejection.is_none());
        let better: Vec<_> = lessons.iter().flat_map(|lessons| lessons.alternatives(ply)).collect();
        let mut sentences = vec![frame.caption.clone(), picture.title()];
        sentences.extend(lessons.and_then(|lessons| lessons.verdict(ply, &|it| it.to_string())));
        sentences
            .extend(caption::out_of_view(self.zoom, [frame.square].iter().chain(&better).copied()));
        board.add(&match frame.rejection {
            Some(_) => picture.tried(frame.square),
            None => picture.alternatives(better),
        });
        Ok(escaped(&sentences.join(" ")))
    }

    /// The chart, and the sentence on the turning point.
    fn analysis(&self, lessons: &Lessons) -> String {
        let mut words = escaped(&lessons.conclusion(&self.moves, &|square| square.to_string()));
        if let Some(ply) = lessons.turning_ply.filter(|ply| self.moves.contains(ply)) {
            words = format!(r##"<a href="#{ply}">{words}</a>"##);
        }
        let chart = chart::draw(lessons, self.moves.start() - 1..=*self.moves.end());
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
