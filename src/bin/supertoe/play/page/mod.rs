//! A game as one web page, which needs no other file and no network.

mod chart;

use std::ops::RangeInclusive;

use anyhow::anyhow;
use supertoe::analysis::{Analysis, Row};
use supertoe::picture::Flipbook;
use supertoe::{Player, Position, Reason, Record, Square, escape};

use super::analysis::{cell, conclusion, mark};
use super::frames::{self, Frame};
use crate::system::terminal::Failure;

/// The most moves on a page, rejected ones included. Any game of depth 4 has fewer to play.
const MAX_MOVES: usize = 10_000;

/// The most fouls that get a picture.
const MAX_FOULS: usize = 100;

/// An entry in the list of moves.
struct ListedMove {
    /// The number of moves that have been played after it.
    ply: usize,
    /// The move and who made it, unless it was rejected.
    played: Option<(Player, Square)>,
    caption: String,
    /// How the game then stands.
    standing: String,
    /// Its own picture, if it is a foul.
    foul: Option<Flipbook>,
}

pub struct Page {
    /// The variant and the depth, and then its rules.
    game: String,
    rules: String,
    /// The number of moves that come before the first frame, and how the game stands there.
    skipped: usize,
    opening: String,
    board: Flipbook,
    entries: Vec<ListedMove>,
}

impl Page {
    /// The page for the played `moves` of `record`.
    pub fn new(
        record: &Record,
        moves: &RangeInclusive<usize>,
        zoom: Option<Square>,
    ) -> Result<Self, Failure> {
        let (mut start, skipped) = (Position::from(record), moves.start() - 1);
        start.rewind(skipped);
        let (mut board, mut entries, picture) =
            (Flipbook::default(), Vec::new(), frames::zoomed(&start, zoom)?);
        board.add(&picture);
        let opening = picture.title();
        drop(start);
        let mut fouls = 0;
        frames::walk(record, moves, |Frame { square, rejection, caption, position }| {
            if entries.len() == MAX_MOVES {
                let remedy = "choose some with --from and --to";
                return Err(anyhow!("a page holds {MAX_MOVES} moves: {remedy}").into());
            }
            let picture = frames::zoomed(position, zoom)?;
            let played = rejection.is_none().then(|| (position.turn().other(), square));
            if played.is_some() {
                board.add(&picture);
            }
            let ply = position.record().moves().len();
            let standing = picture.title();
            let foul = (rejection.is_some_and(Reason::is_foul) && fouls < MAX_FOULS).then(|| {
                let mut book = Flipbook::default();
                book.add(&picture.foul(square));
                fouls += 1;
                book
            });
            entries.push(ListedMove { ply, played, caption, standing, foul });
            Ok(())
        })?;
        let (variant, depth) = (record.variant(), record.depth());
        let game =
            if depth > 2 { format!("{variant}, depth {depth}") } else { variant.to_string() };
        Ok(Self { game, rules: variant.describe(depth), skipped, opening, board, entries })
    }

    pub fn html(&self, label: Option<&str>, analysis: Option<&Analysis>) -> String {
        let title = text(label.unwrap_or("A game of tic-tac-toe"));
        let last = self.entries.last().map_or(self.skipped, |entry| entry.ply);
        let turning = analysis.and_then(Analysis::turning_point).map(|row| row.ply);
        let items: Vec<_> =
            self.entries.iter().map(|entry| entry.html(analysis, turning)).collect();
        let analysis = analysis.map(|analysis| {
            let (chart, words) = (
                chart::draw(analysis, self.skipped..=last),
                text(&conclusion(analysis, &|square| square.to_string())),
            );
            format!("<h2>X’s chances</h2>\n{chart}\n<p>{words}</p>\n{}", chart::KEY)
        });
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            title = title,
            game = self.game,
            rules = self.rules,
            board = self.board,
            opening = self.opening,
            last = last - self.skipped,
            analysis = analysis.unwrap_or_default(),
            moves = items.join("\n"),
        )
    }
}

impl ListedMove {
    /// Its item in the list. The game turned on the move whose number is `turning`.
    fn html(&self, analysis: Option<&Analysis>, turning: Option<usize>) -> String {
        let Self { ply, played, caption, standing, foul } = self;
        let caption = text(caption);
        let Some((player, square)) = played else {
            let picture = foul.as_ref().map(Flipbook::to_string).unwrap_or_default();
            return format!(r#"<li class="rejected">{caption}{picture}</li>"#);
        };
        let row = analysis.and_then(|analysis| analysis.rows.get(ply - 1));
        format!(
            r#"<li><button class="{side}{turning}" tabindex="-1" data-caption="{caption} {standing}{verdict}"><span>{ply}</span> {square} <b>{mark}</b></button></li>"#,
            side = player.name(),
            turning = if turning == Some(*ply) { " turning" } else { "" },
            verdict = row.map(verdict).unwrap_or_default(),
            mark = row.map_or("", mark),
        )
    }
}

/// What the analysis says of a move, as a sentence to append.
fn verdict(row: &Row) -> String {
    let better =
        if mark(row).is_empty() { String::new() } else { format!("; {} was better", row.best) };
    format!(" For {}: {} before, {} after{better}.", row.player, cell(row.before), cell(row.after))
}

/// `words` as HTML, for an element or for an attribute in double quotes.
fn text(words: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let words = escape::controls(words).into_owned();
    entities.into_iter().fold(words, |words, (sign, entity)| words.replace(sign, entity))
}
