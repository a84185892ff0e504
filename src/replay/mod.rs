//! A game move by move, with a caption for each, and as a web page.
//!
//! ```
//! use supertoe::replay::Replay;
//! use supertoe::{Game, Notation, Record};
//!
//! let game = Game::from("CC, CC, NW".parse::<Record>()?);
//! let replay = Replay::new(&game, 1..=2, None);
//! let mut position = replay.start();
//! let captions: Vec<_> = replay.frames().map(|it| it.play(Notation::STANDARD, &mut position)).collect();
//!
//! assert_eq!(captions[2], "Move 2 (move 3 of the record): O plays NW.");
//! # Ok::<(), supertoe::ParseError>(())
//! ```

#[cfg(feature = "engine")]
mod page;
mod study;

use std::ops::{Range, RangeInclusive};

use crate::caption;
use crate::game::{Ending, Game, Position};
use crate::notation::Notation;
use crate::picture::Picture;
use crate::rules::{Reason, Square};
#[cfg(feature = "engine")]
pub use page::Parts;
pub use study::Study;

/// A move of a record, whether it was played or rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its number in the record, from 1. That counts rejected moves too.
    pub place: usize,
    /// The number of moves that have been played after it.
    pub ply: usize,
    /// The move.
    pub square: Square,
    /// Why it is rejected, if it is.
    pub rejection: Option<Reason>,
    /// Whether it belongs to a line that is [tried](Study), and not to the game.
    pub is_tried: bool,
}

impl Frame {
    /// Its number in the game's analysis, unless it is rejected or only tried.
    #[must_use]
    pub fn analysed_ply(self) -> Option<usize> {
        (self.rejection.is_none() && !self.is_tried).then_some(self.ply)
    }

    /// The moves that the `lessons` have in its place, best first, if it is a mistake.
    #[cfg(feature = "engine")]
    #[must_use]
    pub fn better(self, lessons: Option<&crate::analysis::Lessons>) -> Vec<Square> {
        let analysed = self.analysed_ply().zip(lessons);
        analysed.map(|(ply, lessons)| lessons.alternatives(ply).collect()).unwrap_or_default()
    }

    /// Adds to the `picture` after it the square where it is rejected, or else the moves that were
    /// `better`.
    #[must_use]
    pub fn mark<'p>(self, picture: Picture<'p>, better: &[Square]) -> Picture<'p> {
        match self.rejection {
            Some(_) => picture.tried(self.square),
            None => picture.alternatives(better.iter().copied()),
        }
    }

    /// Makes the move in the `position` before it, and returns its caption.
    pub fn play(self, notation: Notation, position: &mut Position) -> String {
        caption::play(notation, position, self.square, Some(self.place)).unwrap_or_else(|reason| {
            // A foul is rejected, and still ends the game.
            let _ = position.submit(self.square);
            caption::rejection(position, self.square, self.place, reason)
        })
    }
}

/// Some played moves of a game, and those that are rejected around them. Each is looked up in the game's
/// report, since a record may have millions.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    game: &'a Game<'a>,
    moves: RangeInclusive<usize>,
    board: Option<Square>,
    places: Range<usize>,
    /// The number of moves after which the rest are only tried.
    branch: usize,
}

/// The replay of a whole game.
impl<'a> From<&'a Game<'a>> for Replay<'a> {
    fn from(game: &'a Game<'a>) -> Self {
        Self::new(game, 1..=usize::MAX, None)
    }
}

impl<'a> Replay<'a> {
    /// The most frames that a web page should list. Any game of depth 4 has fewer moves to play.
    pub const MAX_LISTED: usize = 10_000;

    /// The replay of those `moves` that a `game` has, counting played moves from 1. Its pictures show
    /// only this `board`, if one is given that [`Picture::zoomed`] accepts.
    #[must_use]
    pub fn new(game: &'a Game<'a>, moves: RangeInclusive<usize>, board: Option<Square>) -> Self {
        let last = game.report().played.min(*moves.end());
        let first = (*moves.start()).clamp(1, last + 1);
        let place = |ply| {
            let rejected = game.report().rejected.iter();
            rejected.fold(ply, |place, it| place + usize::from(it.number as usize <= place))
        };
        let places = place(first - 1) + 1..place(last + 1);
        Self { game, moves: first..=last, board, places, branch: usize::MAX }
    }

    /// The game.
    #[must_use]
    pub fn game(&self) -> &'a Game<'a> {
        self.game
    }

    /// The played moves that it shows.
    #[must_use]
    pub fn moves(&self) -> &RangeInclusive<usize> {
        &self.moves
    }

    /// The only board that it shows, if it does not show all.
    #[must_use]
    pub fn board(&self) -> Option<Square> {
        self.board
    }

    /// Its frames in order.
    #[must_use]
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame> {
        self.places.clone().map(|place| self.at(place))
    }

    /// The frame with this `index`, from 0, if there is one.
    #[must_use]
    pub fn frame(&self, index: usize) -> Option<Frame> {
        self.places.clone().nth(index).map(|place| self.at(place))
    }

    fn at(&self, place: usize) -> Frame {
        let rejected = &self.game.report().rejected;
        let so_far = &rejected[..rejected.partition_point(|it| it.number as usize <= place)];
        Frame {
            place,
            ply: place - so_far.len(),
            square: self.game.record().moves()[place - 1],
            rejection: so_far.last().filter(|it| it.number as usize == place).map(|it| it.reason),
            is_tried: place > self.branch,
        }
    }

    /// The position before its first frame.
    #[must_use]
    pub fn start(&self) -> Position {
        self.position(self.moves.start() - 1)
    }

    /// The position before a `frame`.
    #[must_use]
    pub fn before(&self, frame: Frame) -> Position {
        let mut position = self.position(frame.ply - usize::from(frame.rejection.is_none()));
        if let Some(foul) =
            self.game.report().foul().filter(|it| (it.number as usize) < frame.place)
        {
            let _ = position.submit(foul.square);
        }
        position
    }

    /// The last of so many `taken` frames, the position after it, and its caption. With none taken, it
    /// is the start.
    #[must_use]
    pub fn after(&self, taken: usize, notation: Notation) -> (Option<Frame>, Position, String) {
        let Some(frame) = taken.checked_sub(1).and_then(|index| self.frame(index)) else {
            return (None, self.start(), String::new());
        };
        let mut position = self.before(frame);
        let caption = frame.play(notation, &mut position);
        (Some(frame), position, caption)
    }

    /// The position after so many `played` moves of the game.
    #[must_use]
    pub fn position(&self, played: usize) -> Position {
        Position::from(&self.game.report().opening(self.game.record(), played))
    }

    /// The picture of a `position`. Without a board, those of a deep game follow its moves.
    #[must_use]
    pub fn picture<'p>(&self, position: &'p Position) -> Picture<'p> {
        Picture::zoomed(position, self.board).unwrap_or_else(|_| Picture::new(position))
    }

    /// Says how the game ended, if it did so after so many `played` moves and by a stated result.
    #[must_use]
    pub fn stated_ending(&self, played: usize) -> Option<String> {
        let is_stated = self.game.ending().is_some_and(Ending::is_off_board);
        caption::ending(self.game).filter(|_| is_stated && played == self.game.report().played)
    }
}
