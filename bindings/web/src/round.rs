//! The game in play.

use serde::Serialize;
use supertoe::opponent::Builtin;
use supertoe::play::{self, Action, Seats, how_to_move, objection, primer};
use supertoe::{Ending, Notation, Outcome, Player, Position, Square, records};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::source::{self, Source};
use crate::{Result, error};

#[wasm_bindgen]
pub struct Round {
    round: play::Round,
    seats: Seats,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// The game as it is saved, or its prefix if it has no move.
    line: String,
    moves: usize,
    game: String,
    /// The rules, for a newcomer.
    rules: String,
    /// Who is to move, or the result.
    standing: String,
    is_computers_turn: bool,
    is_over: bool,
    /// How it ended for a person who played the computer.
    #[tsify(type = r#""won" | "drawn" | "lost" | null"#)]
    result: Option<&'static str>,
}

/// The computer with this `name`, if it plays the game of `position`.
pub fn computer(name: &str, position: &Position) -> Result<Builtin> {
    let builtin = Builtin::named(name).ok_or_else(|| error("there is no such computer"))?;
    let accepted = builtin.create(0).accepts(position);
    accepted.map_err(|refusal| error(format!("`{name}` can't play this game: {refusal}")))?;
    Ok(builtin)
}

/// The square that a person means.
pub fn typed_move(typed: &str, position: &Position) -> Result<Square> {
    match Action::parse(typed.trim(), Notation::STANDARD, position)? {
        Action::Move(square) => Ok(square),
        _ => Err(error(how_to_move(Notation::STANDARD, position))),
    }
}

#[wasm_bindgen]
impl Round {
    /// Goes on with the game of a `source`, against the computer of this `level` or else between two
    /// people. With `is_second` the computer is X.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Ts<Source>, level: Option<String>, is_second: bool) -> Result<Self> {
        let game = source.to_rust()?.load()?.game;
        let start = Position::from(&game.report().opening(game.record(), 0));
        let level = level.map(|name| computer(&name, &start)).transpose()?;
        let side = if is_second { Player::X } else { Player::O };
        let seats = Seats::new(&[], level.map(|level| (side, level.name())))?;
        // The moves are played anew, so that a finished game is still that of these players.
        let mut round = play::Round::new(start, seats.clone(), Notation::STANDARD);
        for square in game.report().played_moves(game.record()) {
            round.play(square).map_err(error)?;
        }
        if let (Some(Ending::Resignation), Some(Outcome::Won(winner))) =
            (game.ending(), game.result())
        {
            round.resign(winner.other());
        }
        Ok(Self { round, seats })
    }

    /// Plays a move, as a person may type it.
    pub fn play(&mut self, typed: &str) -> Result<()> {
        let square = typed_move(typed, self.round.position())?;
        match self.round.play(square) {
            Ok(_) => Ok(()),
            Err(why) => {
                Err(error(objection(Notation::STANDARD, self.round.position(), square, why)))
            }
        }
    }

    /// Takes back a resignation, or else a person's last move.
    pub fn undo(&mut self) -> Result<()> {
        if self.round.game().ending() == Some(Ending::Resignation) {
            self.round.rewind(self.round.position().record().moves().len());
            return Ok(());
        }
        self.round.undo().map(drop).ok_or_else(|| error("There is no move of yours to take back."))
    }

    /// Has the person resign, or of two people the one to move.
    pub fn resign(&mut self) {
        self.round.resign(self.seats.computer.map_or(self.round.position().turn(), Player::other));
    }

    pub fn state(&self) -> Result<Ts<State>> {
        let (position, outcome) = (self.round.position(), self.round.outcome());
        let (record, variant) = (position.record(), position.variant());
        let has_moves = !record.moves().is_empty();
        let result = outcome.zip(self.seats.computer).map(|ended| match ended {
            (Outcome::Won(winner), computer) if winner == computer => "lost",
            (Outcome::Won(_), _) => "won",
            (Outcome::Drawn, _) => "drawn",
        });
        let state = State {
            line: if has_moves {
                records::line(&self.round.game())?
            } else {
                format!("{variant}:")
            },
            moves: record.moves().len(),
            game: source::title(record),
            rules: format!("{} {}", variant.describe(position.depth()), primer(position)),
            standing: match outcome {
                Some(_) => format!("Result: {}.", self.round.result()),
                None => format!("{} to move.", self.seats.name(position.turn())),
            },
            is_computers_turn: self.round.is_computers_turn(),
            is_over: outcome.is_some(),
            result,
        };
        Ok(state.into_ts()?)
    }
}
