//! The board after one frame of a replay, with words for each square.

use serde::{Deserialize, Serialize};
use supertoe::analysis::Lessons;
use supertoe::opponent::Value;
use supertoe::picture::{Picture, Surface};
use supertoe::play::{outlook, sending};
use supertoe::replay::Replay;
use supertoe::{Notation, Outcome, Player, Position, Square};
use tsify::Tsify;

use crate::Result;

/// What is to be shown.
#[derive(Deserialize, Tsify)]
pub struct View {
    frame: usize,
    /// The inner board to show, if the person has chosen one.
    #[tsify(optional, type = "string")]
    zoom: Option<Square>,
    /// The best moves for the side to move.
    #[tsify(type = "string[]")]
    candidates: Vec<Square>,
    /// Whether those are drawn even at a mistake, in place of the moves that were better.
    #[serde(rename = "looksAhead")]
    looks_ahead: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    svg: String,
    size: (usize, usize),
    side: usize,
    rows: Vec<Vec<Cell>>,
    /// The inner board that is shown.
    zoom: Option<String>,
    /// How the game stands.
    title: String,
    turn: String,
    other: String,
    /// X's score, if the board has decided the game.
    score: Option<f64>,
    is_mistake: bool,
    /// Whether each move picks the next board.
    sends: bool,
    /// The moves that are drawn in place of a mistake.
    better: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    name: String,
    corner: (usize, usize),
    /// Its mark, or else what a move there would do.
    words: String,
    is_legal: bool,
}

impl View {
    fn picture<'p>(&self, position: &'p Position) -> Result<Picture<'p>> {
        Ok(match (self.zoom, position.depth()) {
            (Some(_), 3..) => Picture::zoomed(position, self.zoom)?,
            _ => Picture::new(position),
        })
    }

    pub fn draw(&self, replay: &Replay<'_>, lessons: Option<&Lessons>) -> Result<Board> {
        let (frame, position, _) = replay.after(self.frame, Notation::STANDARD);
        let mut better = frame.map(|frame| frame.better(lessons)).unwrap_or_default();
        let is_mistake = !better.is_empty();
        better.retain(|_| !self.looks_ahead);
        let mut picture = self.picture(&position)?;
        picture = frame.into_iter().fold(picture, |it, frame| frame.mark(it, &better));
        if better.is_empty() {
            picture = picture.candidates(self.candidates.iter().copied());
        }
        let cell = |(square, corner): (Square, _)| Cell {
            name: square.to_string(),
            corner,
            words: match position.outcome_at(square) {
                Some(Outcome::Won(player)) => format!("{square}, marked {player}"),
                _ if better.contains(&square) => format!("{square}, in place of the last move"),
                _ => outlook(Notation::STANDARD, &position, square),
            },
            is_legal: position.check(square).is_ok(),
        };
        let (played, turn) = (position.record().moves().len(), position.turn());
        let title = match replay.stated_ending(played) {
            _ if !better.is_empty() => {
                format!("Letters: better than {}’s move {played}.", turn.other())
            }
            Some(ending) => ending,
            None => picture.title(),
        };
        let Surface { svg, size, side, rows, .. } = picture.surface();
        Ok(Board {
            svg,
            size,
            side,
            rows: rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect(),
            zoom: picture.board().as_ref().map(Square::to_string),
            title,
            turn: turn.to_string(),
            other: turn.other().to_string(),
            is_mistake,
            score: position.outcome().map(|outcome| Value::of(outcome, Player::X).score()),
            sends: position.variant().sends(),
            better: better.iter().map(Square::to_string).collect(),
        })
    }

    pub fn answers(&self, replay: &Replay<'_>, square: Square) -> Result<Vec<String>> {
        let (_, position, _) = replay.after(self.frame, Notation::STANDARD);
        let Some(next) = sending(&position, square) else { return Ok(Vec::new()) };
        let shown = self.picture(&position)?.surface().rows.into_iter().flatten();
        Ok(shown.filter(|&(it, _)| next.check(it).is_ok()).map(|(it, _)| it.to_string()).collect())
    }
}
