//! Many games that are stepped together.

use super::{ActionError, Env};
use crate::game::Value;
use crate::jobs;
use crate::opponent::{Limits, Opponent, Strong};
use crate::rng::Rng;

/// Games with one start, to which each goes back when it ends.
#[derive(Clone, Debug)]
pub struct VectorEnv {
    start: Env,
    games: Vec<Env>,
    rng: Rng,
}

/// An action of a step is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}: {error}")]
#[non_exhaustive]
pub struct StepError {
    /// The index of the first game with such an action.
    pub game: usize,
    /// Why the action is refused.
    pub error: ActionError,
}

impl VectorEnv {
    /// `count` games at the `start`. The `seed` fixes all random choices.
    ///
    /// # Panics
    ///
    /// Panics if the game is already decided at the start.
    #[must_use]
    pub fn new(start: Env, count: usize, seed: u64) -> Self {
        assert!(start.position().outcome().is_none(), "the start is a decided game");
        Self { games: vec![start.clone(); count], start, rng: Rng::new(seed) }
    }

    /// The games, none of which is decided.
    #[must_use]
    pub fn games(&self) -> &[Env] {
        &self.games
    }

    /// Takes every game back to the start.
    pub fn reset(&mut self) {
        self.games.iter_mut().for_each(|game| game.restart(&self.start));
    }

    /// Plays an action in each game. For each that this ends, it gives the value for the player who
    /// moved.
    ///
    /// # Errors
    ///
    /// Fails if an action is not legal, and then no game has changed.
    ///
    /// # Panics
    ///
    /// Panics unless there is one action for each game.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Option<Value>>, StepError> {
        assert_eq!(actions.len(), self.games.len(), "each game needs one action");
        for (index, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            game.check(action).map_err(|error| StepError { game: index, error })?;
        }
        let step = |(game, &action): (&mut Env, _)| {
            let player = game.position().turn();
            game.step(action).expect("the action was checked");
            let outcome = game.position().outcome()?;
            game.restart(&self.start);
            Some(Value::of(outcome, player))
        };
        Ok(self.games.iter_mut().zip(actions).map(step).collect())
    }

    /// A uniformly random legal action for each game.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let pick = |legal: &[u16]| legal[self.rng.below(legal.len() as u64) as usize].into();
        self.games.iter().map(Env::legal_actions).map(pick).collect()
    }

    /// The action that [`Strong`] picks in each game, and the chances of the side to move. Every game
    /// gets a search of its own, so the number of `threads` changes no answer.
    ///
    /// If the `limits` stop the search, the games that it has not reached are left out.
    pub fn best(&mut self, limits: &Limits, threads: usize) -> Vec<(i64, f64)> {
        let seeded: Vec<_> = self.games.iter().map(|it| (it, self.rng.below(u64::MAX))).collect();
        let search = |&(game, seed): &(&Env, u64)| {
            if limits.is_stopped() {
                return None;
            }
            let best = Strong::new(seed).reply(game.position(), limits, None).ok()?.best;
            game.action(best.square).zip(best.chances)
        };
        jobs::map(&seeded, threads, search).into_iter().map_while(|found| found).collect()
    }
}
