//! Shares out a move's time and nodes among the stages of its search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The part of the time that is searched. The rest is for freeing memory and answering.
const SEARCHED: f64 = 0.98;

/// The nodes between two looks at the clock.
const STRIDE: u64 = 32;

/// The limits on the search for one move.
#[derive(Clone, Debug, Default)]
pub(super) struct Budget {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) stop: Option<Arc<AtomicBool>>,
}

/// The stage's share of the budget is used up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

#[derive(Debug)]
pub(super) struct Meter {
    budget: Budget,
    start: Instant,
    nodes: u64,
    /// Where the present stage ends. The first has no end.
    stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug)]
struct Stage {
    nodes: u64,
    seconds: f64,
}

impl Meter {
    pub(super) fn start(mut budget: Budget) -> Self {
        if budget.nodes.is_none() {
            budget.time.get_or_insert(DEFAULT_TIME);
        }
        Self { budget, start: Instant::now(), nodes: 0, stage: None }
    }

    /// Begins a stage that ends when `percent` of the whole budget is used, or after `cap` nodes.
    pub(super) fn allow(&mut self, percent: u8, cap: Option<u64>) {
        let share = |nodes| (u128::from(nodes) * u128::from(percent) / 100) as u64;
        let nodes = self.budget.nodes.map_or(u64::MAX, share);
        let seconds = self.budget.time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        self.stage = Some(Stage {
            nodes: cap.map_or(nodes, |cap| nodes.min(self.nodes + cap)),
            seconds: seconds * SEARCHED * f64::from(percent) / 100.0,
        });
    }

    /// Counts a node, unless the stage is over.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Spent> {
        let Some(stage) = self.stage else { return Ok(()) };
        if self.nodes >= stage.nodes || self.nodes.is_multiple_of(STRIDE) && self.is_late(stage) {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    fn is_late(&self, stage: Stage) -> bool {
        self.budget.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.start.elapsed().as_secs_f64() >= stage.seconds
    }
}
