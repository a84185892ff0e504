//! One game, as it is being played.

use super::Seats;
use crate::caption;
use crate::game::{Game, Position, Tags};
use crate::notation::Notation;
use crate::rules::{Outcome, Player, Reason, Square};

/// A game in play, and who plays it.
#[derive(Clone, Debug)]
pub struct Round {
    position: Position,
    seats: Seats,
    notation: Notation,
    /// Whether the game was over before it was opened, and so is not these players'.
    was_over: bool,
    /// The side that has resigned.
    resigned: Option<Player>,
}

impl Round {
    /// A round that goes on from a `position`. Its captions name moves in `notation`.
    #[must_use]
    pub fn new(position: Position, seats: Seats, notation: Notation) -> Self {
        Self { was_over: position.outcome().is_some(), position, seats, notation, resigned: None }
    }

    /// The board as it stands.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How its moves are typed and named.
    #[must_use]
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The result by the board or by resignation, or `None` while the game goes on.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.resigned.map(|loser| Outcome::Won(loser.other())))
    }

    /// Whether the game goes on, and the computer is to move.
    #[must_use]
    pub fn is_computers_turn(&self) -> bool {
        self.outcome().is_none() && self.seats.computer == Some(self.position.turn())
    }

    /// Plays a move for the side to move, and returns its caption. A foul in renju is played, and loses.
    ///
    /// # Errors
    ///
    /// Gives the reason if the move is rejected, and then nothing has changed.
    pub fn play(&mut self, square: Square) -> Result<String, Reason> {
        if self.outcome().is_some() {
            return Err(Reason::GameOver);
        }
        caption::play(self.notation, &mut self.position, square, None)
    }

    /// Goes back to the last time that a person was to move, and returns a caption. Returns `None`
    /// if no person has moved.
    pub fn undo(&mut self) -> Option<String> {
        let played = self.position.record().moves();
        let is_reply_last = self.seats.computer == Some(self.position.turn().other());
        let kept = played.len().checked_sub(if is_reply_last { 2 } else { 1 })?;
        let name = |&square| caption::name(self.notation, &self.position, square);
        let names: Vec<_> = played[kept..].iter().map(name).collect();
        self.rewind(kept);
        Some(format!("Taken back: {}.", names.join(" and ")))
    }

    /// Has a `player` resign, on either side's turn, unless the game is over.
    pub fn resign(&mut self, player: Player) {
        if self.outcome().is_none() {
            self.resigned = Some(player);
        }
    }

    /// Takes back any resignation, and every move after the first `played`.
    pub fn rewind(&mut self, played: usize) {
        self.position.rewind(played);
        self.was_over &= self.position.outcome().is_some();
        self.resigned = None;
    }

    /// The game as it is saved, with its players and any resignation.
    #[must_use]
    pub fn game(&self) -> Game<'static> {
        let tags = if self.was_over { Tags::default() } else { self.seats.tags() };
        let tags = self.resigned.into_iter().fold(tags, Tags::resigned);
        Game::of_position(&self.position, tags)
    }

    /// The result as a phrase, such as `O (the computer) wins`.
    #[must_use]
    pub fn result(&self) -> String {
        let cause = if self.resigned.is_some() { " by resignation" } else { "" };
        match self.outcome() {
            Some(Outcome::Won(player)) => format!("{} wins{cause}", self.seats.name(player)),
            Some(Outcome::Drawn) => "a draw".into(),
            None => "unfinished".into(),
        }
    }
}
