//! One game between two players, which the referee decides.

use supertoe::{Outcome, Position, Reason};

use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Forfeit, NoMove};
use crate::system::signals::Interrupt;

pub struct FinishedGame {
    /// Its place among all the games of the match, from 1.
    pub number: u64,
    /// Who played X and O, by their places in the list of players.
    pub players: [usize; 2],
    pub position: Position,
    pub outcome: Outcome,
    /// The forfeit of the side to move, if that ended it.
    pub forfeit: Option<Box<Forfeit>>,
}

impl FinishedGame {
    /// Plays on from `position`. If the game can't be finished, the error names the player to move.
    pub fn play(
        number: u64,
        players: [usize; 2],
        mut position: Position,
        running: &mut [RunningPlayer],
        interrupt: &Interrupt,
    ) -> Result<Self, (usize, NoMove)> {
        let (outcome, forfeit) = loop {
            if let Some(outcome) = position.outcome() {
                break (outcome, None);
            }
            let player = players[position.turn() as usize];
            let illegal = |reason: Reason| (player, NoMove::Fatal(reason.into()));
            match running[player].choose(&position) {
                // An interrupt cuts a search short, so the move is not played.
                _ if interrupt.is_set() => return Err((player, NoMove::Interrupted)),
                Ok(square) => position.play(square).map_err(illegal)?,
                Err(NoMove::Forfeit(forfeit)) => {
                    break (Outcome::Won(position.turn().other()), Some(forfeit));
                }
                Err(failure) => return Err((player, failure)),
            }
        };
        Ok(Self { number, players, position, outcome, forfeit })
    }

    /// The player who was to move at the end.
    pub fn mover(&self) -> usize {
        self.players[self.position.turn() as usize]
    }
}
