//! Which board of a game a picture shows.

use supertoe::{Position, Square};

/// The most levels of boards that one picture holds.
const MAX_LEVELS: usize = 3;

/// The step to a board's centre.
const CENTRE: u8 = 4;

/// The steps to the board that is shown: none for the outermost.
#[derive(Clone, Debug, Default)]
pub struct Zoom(pub(super) Vec<u8>);

#[derive(Debug, thiserror::Error)]
pub enum ZoomError {
    #[error("this game has no inner boards for --board to name")]
    NoInnerBoards,
    #[error("in a game of depth {0}, --board takes fewer than {0} steps")]
    NotABoard(usize),
    #[error(
        "a picture holds {MAX_LEVELS} levels and this game has {0}: zoom in with, say, `--board {1}`"
    )]
    TooDeep(usize, Square),
}

impl Zoom {
    /// The zoom into `board`, if that can be drawn in the game of `position`.
    pub fn new(position: &Position, board: Option<Square>) -> Result<Self, ZoomError> {
        let steps: Vec<_> = board.into_iter().flat_map(Square::steps).collect();
        let depth = position.depth();
        match depth.saturating_sub(steps.len()) {
            0 if depth == 1 => Err(ZoomError::NoInnerBoards),
            0 => Err(ZoomError::NotABoard(depth)),
            1..=MAX_LEVELS => Ok(Self(steps)),
            _ => {
                let example = Square::nested(&Self::following(position).0);
                Err(ZoomError::TooDeep(depth, example.expect("a deep game has inner boards")))
            }
        }
    }

    /// The whole game if it can be drawn, or else the two levels around the next or last move.
    pub fn following(position: &Position) -> Self {
        if position.depth() <= MAX_LEVELS {
            return Self::default();
        }
        let focus = position.sent_to().or(position.record().moves().last().copied());
        let steps = focus.into_iter().flat_map(Square::steps).chain(std::iter::repeat(CENTRE));
        Self(steps.take(position.depth() - 2).collect())
    }
}
