//! One game between two players, which the referee decides.

use supertoe::{Game, Outcome, Position, Reason, Tags};

use super::plan::{Fixture, Plan};
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::{Cause, Clocks, Forfeit, NoMove, Warning};
use crate::system::signals::Interrupt;

pub struct FinishedGame {
    pub fixture: Fixture,
    pub position: Position,
    /// Why the side to move forfeited, if the board is not decided.
    pub forfeit: Option<Cause>,
}

/// What the authors of a game's players should hear of it.
pub struct Incidents {
    pub forfeit: Option<Box<Forfeit>>,
    /// Each warning with the player that it is about, X first.
    pub warnings: Vec<(usize, Warning)>,
}

impl FinishedGame {
    /// Plays on from `position`. If the game can't be finished, the error names the player to move.
    pub fn play(
        fixture: Fixture,
        mut position: Position,
        mut clocks: Clocks,
        running: &mut [RunningPlayer],
        interrupt: &Interrupt,
    ) -> Result<(Self, Incidents), (usize, NoMove)> {
        let mut forfeit = None;
        while position.outcome().is_none() && forfeit.is_none() {
            let player = fixture.players[position.turn() as usize];
            let illegal = |reason: Reason| (player, NoMove::Fatal(reason.into()));
            match running[player].choose(&position, &mut clocks) {
                // An interrupt cuts a search short, so the move is not played.
                _ if interrupt.is_set() => return Err((player, NoMove::Interrupted)),
                Ok(square) => position.play(square).map_err(illegal)?,
                Err(NoMove::Forfeit(explanation)) => forfeit = Some(explanation),
                Err(failure) => return Err((player, failure)),
            }
        }
        let game =
            Self { fixture, position, forfeit: forfeit.as_ref().map(|forfeit| forfeit.cause) };
        let mut warnings = Vec::new();
        for player in fixture.players {
            warnings
                .extend(running[player].end_game().into_iter().map(|warning| (player, warning)));
        }
        Ok((game, Incidents { forfeit, warnings }))
    }

    pub fn outcome(&self) -> Outcome {
        self.position.outcome().unwrap_or(Outcome::Won(self.position.turn().other()))
    }

    /// The game as it is saved.
    pub fn saved(&self, plan: &Plan) -> Game<'static> {
        let mut tags = Tags::between(plan.names(self.fixture));
        if let Some(cause) = self.forfeit {
            tags = tags.forfeited(self.position.turn(), cause.name());
        }
        Game::of_position(&self.position, tags)
    }

    /// The player who was to move at the end.
    pub fn mover(&self) -> usize {
        self.fixture.players[self.position.turn() as usize]
    }
}
