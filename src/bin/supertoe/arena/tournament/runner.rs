//! Plays the pairs of games of a match, shared among jobs.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use supertoe::Player;
use supertoe::opponent::Value;

use super::game::FinishedGame;
use super::plan::Plan;
use super::results::Results;
use crate::arena::player::RunningPlayer;
use crate::arena::protocol::NoMove;
use crate::arena::statistics::Verdict;
use crate::system::jobs;
use crate::system::process::{Launcher, Log};

/// Is called with each game once it is counted in the results. An error stops the match.
type OnGame<'a> = &'a mut (dyn FnMut(&FinishedGame, &Results) -> anyhow::Result<()> + Send);

/// Plays the match until it is over, interrupted or stopped by the error that is also returned.
pub fn run(
    plan: &Plan,
    launcher: &Arc<Launcher>,
    log: &Log,
    on_game: OnGame<'_>,
) -> (Results, anyhow::Result<()>) {
    let results = Results::new(plan.pairings());
    let state = Mutex::new(State { results, on_game, started: 0, playing: 0, failure: None });
    let pairings = plan.pairings().collect();
    let runner = Runner { plan, pairings, launcher, log, state, pair_ended: Condvar::new() };
    jobs::run((plan.games() / 2).min(plan.jobs as u64) as usize, |job| runner.work(job));
    let state = runner.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    (state.results, state.failure.map_or(Ok(()), Err))
}

/// What the jobs of a match share and change.
struct State<'a> {
    results: Results,
    on_game: OnGame<'a>,
    /// The pairs that have been handed out, and those of them that are still being played.
    started: u64,
    playing: usize,
    /// What stopped the match.
    failure: Option<anyhow::Error>,
}

struct Runner<'a> {
    plan: &'a Plan,
    pairings: Vec<[usize; 2]>,
    launcher: &'a Arc<Launcher>,
    log: &'a Log,
    state: Mutex<State<'a>>,
    pair_ended: Condvar,
}

impl<'a> Runner<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays one pair after another. Each job has its own processes.
    fn work(&self, job: usize) {
        let Plan { players, names, controls, .. } = self.plan;
        let start = |player: usize| {
            let log = self.log.about(format!("[{job}] {}", names[player]));
            players[player].start(controls[player], self.launcher, log)
        };
        let mut running: Vec<_> = (0..players.len()).map(start).collect();
        let log = self.log.about(format!("[{job}]"));
        while let Some(pair) = self.next_pair() {
            let played = self.play_pair(pair, &mut running, &log);
            let mut state = self.state();
            state.playing -= 1;
            state.failure = state.failure.take().or(played.err());
            if self.plan.sprt.is_some() {
                self.pair_ended.notify_all();
            }
        }
    }

    /// The number of the next pair to play, from 0. Once the SPRT has a verdict, this waits for the
    /// pairs that are being played, since they may open it again.
    fn next_pair(&self) -> Option<u64> {
        let has_verdict = |state: &State<'_>| {
            let pairs = state.results.tallies[0].pairs;
            self.plan.sprt.is_some_and(|sprt| sprt.verdict(pairs) != Verdict::Open)
        };
        let state = self
            .pair_ended
            .wait_while(self.state(), |state| state.playing > 0 && has_verdict(state));
        let state = &mut *state.unwrap_or_else(PoisonError::into_inner);
        let is_stopped = self.launcher.interrupt().is_set() || state.failure.is_some();
        if is_stopped || 2 * state.started == self.plan.games() || has_verdict(state) {
            return None;
        }
        (state.started, state.playing) = (state.started + 1, state.playing + 1);
        Some(state.started - 1)
    }

    fn count(&self, pairing: usize, game: &FinishedGame, value: Value) -> anyhow::Result<()> {
        let State { results, on_game, .. } = &mut *self.state();
        results.add_game(pairing, game, value);
        on_game(game, results)
    }

    fn play_pair(&self, pair: u64, running: &mut [RunningPlayer], log: &Log) -> anyhow::Result<()> {
        let (plan, count) = (self.plan, self.pairings.len() as u64);
        let (round, pairing) = (pair / count, (pair % count) as usize);
        let opening = plan.openings.get(round, plan.opening_seed(round))?;
        let [first, second] = self.pairings[pairing];
        let mut values = [Value::Draw; 2];
        for (side, players) in [(Player::X, [first, second]), (Player::O, [second, first])] {
            let number = 2 * pair + 1 + side as u64;
            let [x, o] = players.map(|player| plan.name(player));
            log.write('#', &format!("game {number}, {x} v {o}"));
            for (player, side) in players.into_iter().zip([Player::X, Player::O]) {
                running[player].seed(plan.player_seed(number, side));
            }
            let interrupt = self.launcher.interrupt();
            let game =
                match FinishedGame::play(number, players, opening.clone(), running, interrupt) {
                    Ok(game) => game,
                    Err((player, NoMove::Fatal(error))) => {
                        return Err(error.context(format!("game {number}: {}", plan.name(player))));
                    }
                    Err(_) => return Ok(()),
                };
            values[side as usize] = Value::of(game.outcome, side);
            self.count(pairing, &game, values[side as usize])?;
            for player in players {
                running[player].end_game();
            }
        }
        self.state().results.tallies[pairing].add_pair(values);
        Ok(())
    }
}
