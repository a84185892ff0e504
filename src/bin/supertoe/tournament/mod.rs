//! A match between programs: pairs of games, shared among jobs.

mod entrant;
mod game;
mod openings;
mod plan;
pub mod report;
mod results;
mod scorer;
mod statistics;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use supertoe::Player;
use supertoe::opponent::Value;

use crate::archive::Archive;
use crate::contestant::Seat;
use crate::process::{Launcher, Log};
use crate::protocol::NoMove;
use crate::terminal::console::Console;
pub use entrant::{Entrant, Entry};
use game::Game;
pub use openings::Openings;
pub use plan::Plan;
use results::Results;
use scorer::Scorer;
pub use statistics::Sprt;

/// Plays the match until it is over, interrupted or stopped by the error that is also returned.
pub fn run(
    plan: &Plan,
    archive: Option<Archive>,
    launcher: &Arc<Launcher>,
    log: &Log,
    console: Console,
) -> (Results, anyhow::Result<()>) {
    let scorer = Mutex::new(Scorer::new(plan, archive, console));
    let pairings = plan.pairings().collect();
    let runner = Runner { plan, pairings, launcher, log, scorer, pair_ended: Condvar::new() };
    thread::scope(|scope| {
        let runner = &runner;
        for job in (2..=plan.games() / 2).take(plan.jobs - 1) {
            if thread::Builder::new().spawn_scoped(scope, move || runner.work(job)).is_err() {
                break;
            }
        }
        runner.work(1);
    });
    let scorer = runner.scorer.into_inner().unwrap_or_else(PoisonError::into_inner);
    scorer.progress.clear();
    (scorer.results, scorer.failure.map_or(Ok(()), Err))
}

struct Runner<'a> {
    plan: &'a Plan,
    pairings: Vec<[usize; 2]>,
    launcher: &'a Arc<Launcher>,
    log: &'a Log,
    scorer: Mutex<Scorer<'a>>,
    pair_ended: Condvar,
}

impl<'a> Runner<'a> {
    fn scorer(&self) -> MutexGuard<'_, Scorer<'a>> {
        self.scorer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays one pair after another. Each job has its own processes.
    fn work(&self, job: u64) {
        let seat = |entrant: &Entrant| {
            let log = self.log.about(format!("[{job}] {}", entrant.name));
            entrant.contestant.seat(entrant.control, self.launcher, log)
        };
        let mut seats: Vec<_> = self.plan.entrants.iter().map(seat).collect();
        let log = self.log.about(format!("[{job}]"));
        while let Some(pair) = self.next_pair() {
            let played = self.play_pair(pair, &mut seats, &log);
            let mut scorer = self.scorer();
            scorer.running -= 1;
            scorer.failure = scorer.failure.take().or(played.err());
            if self.plan.sprt.is_some() {
                self.pair_ended.notify_all();
            }
        }
    }

    fn next_pair(&self) -> Option<u64> {
        let is_pending = |scorer: &mut Scorer<'_>| scorer.running > 0 && scorer.has_verdict();
        let scorer = self.pair_ended.wait_while(self.scorer(), is_pending);
        let mut scorer = scorer.unwrap_or_else(PoisonError::into_inner);
        if self.launcher.interrupt().is_set() { None } else { scorer.start_pair() }
    }

    fn play_pair(&self, pair: u64, seats: &mut [Seat], log: &Log) -> anyhow::Result<()> {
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
                seats[player].seed(plan.player_seed(number, side));
            }
            let interrupt = self.launcher.interrupt();
            let game = match Game::play(number, players, opening.clone(), seats, interrupt) {
                Ok(game) => game,
                Err((player, NoMove::Fatal(error))) => {
                    return Err(error.context(format!("game {number}: {}", plan.name(player))));
                }
                Err(_) => return Ok(()),
            };
            values[side as usize] = Value::of(game.outcome, side);
            self.scorer().add_game(pairing, &game, values[side as usize])?;
            for player in players {
                seats[player].end_game();
            }
        }
        self.scorer().results.tallies[pairing].add_pair(values);
        Ok(())
    }
}
