//! Random openings that `strong` rates as about even, all different.
//!
//! A round's opening is the first even one that its seed gives and that no earlier round has. They
//! are found a few at a time, since a test that ends early needs only some of them.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};
use supertoe::message::counted;
use supertoe::opponent::{Limits, Opponent, Random, Strong};
use supertoe::{Position, Square};

use super::random::RandomOpenings;
use crate::system::jobs;
use crate::system::signals::Interrupt;

/// The nodes of a search, and how far from even its chances may be. The first only saves time.
const TESTS: [(u64, f64); 2] = [(1000, 0.15), (20_000, 0.1)];

/// How many rounds get their openings at a time.
const BATCH: u64 = 50;

/// How many openings are drawn for one round before it is given up.
const DRAWS: usize = 5000;

/// On a flat board the marks lie in a square with this side, or more if they need more room.
const CLUSTER: u32 = 5;

/// What is needed to find the openings of a match.
pub struct Schedule<'a> {
    pub rounds: u64,
    /// The seed of each round.
    pub seed: &'a (dyn Fn(u64) -> u64 + Sync),
    pub threads: usize,
    pub interrupt: &'a Interrupt,
}

pub struct Balanced {
    pub random: RandomOpenings,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    by_round: HashMap<u64, Position>,
    all: HashSet<Position>,
}

impl Found {
    fn add(&mut self, round: u64, opening: Position) {
        self.all.insert(opening.clone());
        self.by_round.entry(round).or_insert(opening);
    }
}

impl Balanced {
    pub fn new(random: RandomOpenings) -> anyhow::Result<Self> {
        Strong::new(0).accepts(&random.empty).context("`strong` can't rate this game")?;
        Ok(Self { random, found: Mutex::default() })
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a round's opening from one of its games, which saves finding it again.
    pub fn restore(&self, round: u64, game: &Position) {
        let mut opening = game.clone();
        opening.rewind(self.random.plies);
        self.found().add(round, opening);
    }

    pub fn get(&self, round: u64, schedule: &Schedule<'_>) -> anyhow::Result<Position> {
        let mut found = self.found();
        if !found.by_round.contains_key(&round) {
            let batch = 0..schedule.rounds.min(round + BATCH);
            let rounds: Vec<_> =
                batch.filter(|round| !found.by_round.contains_key(round)).collect();
            let has_failed = AtomicBool::new(false);
            let find = |round, taken: &_| {
                let opening = self.find(round, taken, schedule, &has_failed);
                opening.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
            };
            let openings = jobs::map(&rounds, schedule.threads, |&round| find(round, &found.all));
            for (round, opening) in rounds.into_iter().zip(openings) {
                let mut opening = opening?;
                if found.all.contains(&opening) {
                    opening = find(round, &found.all)?;
                }
                found.add(round, opening);
            }
        }
        Ok(found.by_round[&round].clone())
    }

    fn find(
        &self,
        round: u64,
        taken: &HashSet<Position>,
        schedule: &Schedule<'_>,
        has_failed: &AtomicBool,
    ) -> anyhow::Result<Position> {
        let (mut random, mut tried) = (Random::new((schedule.seed)(round)), HashSet::new());
        let goes_on =
            |_: &usize| !schedule.interrupt.is_set() && !has_failed.load(Ordering::Relaxed);
        for _ in (0..DRAWS).take_while(goes_on) {
            let opening =
                self.random.draw(&mut random, |position, square| self.is_near(position, square))?;
            if !taken.contains(&opening) && tried.insert(opening.clone()) && is_even(&opening) {
                return Ok(opening);
            }
        }
        bail!(
            "--balanced {} found {}, and the match needs {}; give it another number of moves, or play fewer --games",
            self.random.plies,
            counted(taken.len(), "even opening"),
            schedule.rounds
        )
    }

    /// Whether `square` is near the marks of `position`. On a nested board, any is.
    fn is_near(&self, position: &Position, square: Square) -> bool {
        let Some(board) = position.variant().size() else { return true };
        let [width, height] = [board.width, board.height].map(u32::from);
        let has_room =
            |&side: &u32| (side.min(width) * side.min(height)) as usize >= 2 * self.random.plies;
        let side = (CLUSTER..width.max(height)).find(has_room).unwrap_or(u32::MAX);
        let grid = position.record().grid();
        let point = |square| grid.column_and_row(square).unwrap_or_default();
        let (x, y) = point(square);
        let mut marks = position.marks().map(|(mark, _)| point(mark));
        marks.all(|(column, row)| column.abs_diff(x) < side && row.abs_diff(y) < side)
    }
}

fn is_even(opening: &Position) -> bool {
    TESTS.into_iter().all(|(nodes, slack)| {
        let reply = Strong::new(0).reply(opening, &Limits::new().nodes(nodes), None);
        let chances = reply.ok().and_then(|reply| reply.best.chances);
        chances.is_some_and(|chances| (chances - 0.5).abs() <= slack)
    })
}
