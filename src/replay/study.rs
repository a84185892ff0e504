//! A game, and a line of other moves that someone tries in it.

use std::ops::RangeInclusive;

use super::Replay;
use crate::game::{Game, Tags};
use crate::rules::{Reason, Square};

/// A replay in which a move can be tried at any point. The line that follows takes the place of the
/// game's later moves, until the person comes back.
///
/// ```
/// use supertoe::replay::{Replay, Study};
/// use supertoe::{Game, Record};
///
/// let game = Game::from("3x3: b2 b3 a3".parse::<Record>()?);
/// let mut study = Study::from(&Replay::from(&game));
///
/// study.play(1, "a1".parse()?)?;
/// assert_eq!(study.replay().game().record().to_string(), "3x3k3: b2, a1");
/// assert_eq!(study.come_back(), Some(1));
/// assert_eq!(study.replay().game(), &game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    game: Game<'static>,
    moves: RangeInclusive<usize>,
    board: Option<Square>,
    line: Option<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    /// The number of moves that it shares with the game.
    branch: usize,
    /// Those moves, and then its own. None is rejected.
    game: Game<'static>,
}

impl From<&Replay<'_>> for Study {
    fn from(replay: &Replay<'_>) -> Self {
        let game = replay.game.clone().into_owned();
        Self { game, moves: replay.moves.clone(), board: replay.board, line: None }
    }
}

impl Study {
    /// The replay of the game itself.
    #[must_use]
    pub fn main(&self) -> Replay<'_> {
        Replay::new(&self.game, self.moves.clone(), self.board)
    }

    /// The replay to show: that of the line, if one is being tried.
    #[must_use]
    pub fn replay(&self) -> Replay<'_> {
        let Some(Line { branch, game }) = &self.line else { return self.main() };
        let moves = *self.moves.start()..=usize::MAX;
        Replay { branch: *branch, ..Replay::new(game, moves, self.board) }
    }

    /// The number of moves after which the line leaves the game, if one is being tried.
    #[must_use]
    pub fn branch(&self) -> Option<usize> {
        self.line.as_ref().map(|line| line.branch)
    }

    /// The moves that are being tried.
    #[must_use]
    pub fn tried(&self) -> &[Square] {
        self.line.as_ref().map_or(&[], |line| &line.game.record().moves()[line.branch..])
    }

    /// Tries a move after so many `played` moves of the [replay](Self::replay), whose next move it then
    /// is. The game's own move follows the game.
    ///
    /// # Errors
    ///
    /// Gives the reason if the move is rejected, and then nothing has changed.
    pub fn play(&mut self, played: usize, square: Square) -> Result<(), Reason> {
        let replay = self.replay();
        let mut position = replay.position(played);
        let is_next = |frame: super::Frame| {
            (frame.ply, frame.square, frame.rejection) == (played + 1, square, None)
        };
        if replay.frames().any(is_next) {
            return Ok(());
        }
        if position.outcome().is_some() {
            return Err(Reason::GameOver);
        }
        position.play(square)?;

        let moves = position.record().moves();
        let own = self.game.report().played_moves(self.game.record()).take(*self.moves.end());
        let branch = own.zip(moves).take_while(|(own, tried)| own == *tried).count();
        self.line = (branch < moves.len())
            .then(|| Line { branch, game: Game::of_position(&position, Tags::default()) });
        Ok(())
    }

    /// Drops the line, if there is one, and gives the number of moves after which it left the game.
    pub fn come_back(&mut self) -> Option<usize> {
        self.line.take().map(|line| line.branch)
    }
}
