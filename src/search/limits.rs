//! The limits on one move's search, and how they are shared out among its stages.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::parameters::{CLOCK_INTERVAL, FIRST_ROUND, MEMORY, SEARCHED_TIME};

/// The time for a move that has no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The limits on the search for one move. The first that is reached ends it. With neither a time nor
/// a number of nodes, it takes a second.
///
/// ```
/// use std::time::Duration;
/// use supertoe::opponent::Limits;
///
/// let limits = Limits::new().time(Duration::from_millis(100)).nodes(50_000);
/// assert_eq!(limits.nodes, Some(50_000));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// How long it may take. Without this, the clock is never read.
    pub time: Option<Duration>,
    /// How many positions it may search or games it may play out. Without a limit on time, the same
    /// seed and the same questions then give the same answers.
    pub nodes: Option<u64>,
    /// It answers at once, with the best move so far, when this is set. Long before its limits that
    /// can be a mere guess, except in a search that [reports](crate::opponent::OnProgress).
    pub stop: Option<Arc<AtomicBool>>,
    /// How many bytes its tables may take. It goes on searching when they are full.
    pub memory: Option<usize>,
    /// How many moves it is to rate, if more than one. They share the other limits equally.
    pub candidates: Option<usize>,
    /// Stops one search alone, where `stop` may be shared by many.
    own_stop: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// Limits with nothing set.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the nodes.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends the search whenever `flag` is set.
    #[must_use]
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Limits the memory.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Asks for up to `count` [candidates](crate::opponent::Reply::candidates).
    #[must_use]
    pub fn candidates(self, count: usize) -> Self {
        Self { candidates: Some(count), ..self }
    }

    /// These limits, with `factor` times the time and the nodes.
    pub(crate) fn times(&self, factor: u32) -> Self {
        let time = self.time.map(|time| time.saturating_mul(factor));
        let nodes = self.nodes.map(|nodes| nodes.saturating_mul(factor.into()));
        Self { time, nodes, ..self.clone() }
    }

    /// The bytes that the search's tables may take together.
    pub(super) fn usable_memory(&self) -> usize {
        self.memory.map_or(MEMORY, |bytes| bytes.min(MEMORY))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.iter().chain(&self.own_stop).any(|flag| flag.load(Ordering::Relaxed))
    }

    /// These limits, and a function that stops their search.
    pub(crate) fn with_own_stop(&self) -> (Self, impl Fn()) {
        let flag = Arc::<AtomicBool>::default();
        let limits = Self { own_stop: Some(Arc::clone(&flag)), ..self.clone() };
        (limits, move || flag.store(true, Ordering::Relaxed))
    }

    /// Splits a time limit into rounds that double in length. Each call of the result gives the
    /// next round, and whether that is the last. A limit on nodes stays whole, to keep it
    /// repeatable.
    pub(super) fn rounds(&self) -> impl FnMut() -> (Self, bool) {
        let clock = self.time.filter(|_| self.nodes.is_none()).map(|time| (Instant::now(), time));
        let mut length = FIRST_ROUND / 2;
        move || {
            let Some((start, time)) = clock else { return (self.clone(), true) };
            length *= 2;
            let left = time.saturating_sub(start.elapsed());
            let is_last = left / 4 < length;
            (self.clone().time(if is_last { left } else { length }), is_last)
        }
    }
}

/// The search was cut short, because its stage has used its share of the limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aborted;

/// Counts nodes and time against the limits, one stage of the search at a time.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    /// When the search began, if it has a time limit.
    start: Option<Instant>,
    nodes: u64,
    /// Where the part for the present candidate starts, and its length.
    part: [Span; 2],
    /// Where the present stage ends. The first of each part has no end.
    stage: Option<Span>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Span {
    nodes: u64,
    seconds: f64,
}

impl Budget {
    pub(super) fn start(mut limits: Limits) -> Self {
        if limits.nodes.is_none() {
            limits.time.get_or_insert(DEFAULT_TIME);
        }
        let start = limits.time.map(|_| Instant::now());
        let mut budget = Self { start, limits, nodes: 0, part: Default::default(), stage: None };
        budget.divide(1);
        budget
    }

    /// Begins the first of `count` equal parts of what is left.
    pub(super) fn divide(&mut self, count: usize) {
        let used = Span { nodes: self.nodes, seconds: self.seconds() };
        let Span { nodes, seconds } = self.whole();
        let (nodes, seconds) = (nodes - used.nodes, seconds - used.seconds);
        let length = Span { nodes: nodes / count as u64, seconds: seconds / count as f64 };
        (self.part, self.stage) = ([used, length], None);
    }

    /// Begins a stage that ends when `percent` of the part is used, or after `cap` more nodes.
    pub(super) fn allow(&mut self, percent: u8, cap: Option<u64>) {
        let [start, length] = self.part;
        let nodes = start.nodes + (u128::from(length.nodes) * u128::from(percent) / 100) as u64;
        self.stage = Some(Span {
            nodes: cap.map_or(nodes, |cap| nodes.min(self.nodes.saturating_add(cap))),
            seconds: start.seconds + length.seconds * f64::from(percent) / 100.0,
        });
    }

    /// Whether the time is up, or the search has been stopped.
    pub(super) fn is_over(&self) -> bool {
        self.must_stop(self.whole())
    }

    fn whole(&self) -> Span {
        let seconds = self.limits.time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        Span { nodes: self.limits.nodes.unwrap_or(u64::MAX), seconds: seconds * SEARCHED_TIME }
    }

    fn seconds(&self) -> f64 {
        self.start.map_or(0.0, |start| start.elapsed().as_secs_f64())
    }

    /// A budget of so many nodes, all in one stage.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn of_nodes(nodes: u64) -> Self {
        let mut budget = Self::start(Limits::new().nodes(nodes));
        budget.allow(100, None);
        budget
    }

    /// Counts a node, unless the stage is over.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Aborted> {
        let Some(stage) = self.stage else { return Ok(()) };
        if self.nodes >= stage.nodes
            || self.nodes.is_multiple_of(CLOCK_INTERVAL) && self.must_stop(stage)
        {
            return Err(Aborted);
        }
        self.nodes += 1;
        Ok(())
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    fn must_stop(&self, stage: Span) -> bool {
        self.limits.is_stopped() || self.seconds() >= stage.seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_time_limit_starts_the_clock() {
        assert!(Budget::start(Limits::new().nodes(5)).start.is_none());
        assert!(Budget::start(Limits::new()).start.is_some());
    }
}
