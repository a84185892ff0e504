//! Analyses a game in the background, while the person steps through it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;

use anyhow::Context;
use supertoe::analysis::Lessons;
use supertoe::opponent::Limits;
use supertoe::{Notation, Position};

use crate::play::analysis;
use crate::system::jobs;
use crate::system::terminal::Failure;

pub struct Analyst<'a> {
    coming: &'a Receiver<Result<Lessons, Failure>>,
    result: Option<Result<Lessons, Failure>>,
    /// How many positions have been searched: by now, and when that was last told.
    searched: &'a AtomicUsize,
    told: usize,
    positions: usize,
}

impl Analyst<'_> {
    /// Analyses `game` for as long as `meanwhile` runs.
    pub fn run<T>(
        game: &Position,
        limits: &Limits,
        meanwhile: impl FnOnce(&mut Analyst<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (stop, searched) = (Arc::<AtomicBool>::default(), &AtomicUsize::new(0));
        let limits = limits.clone().stop_when(Arc::clone(&stop));
        let analyse = || {
            let count = || _ = searched.fetch_add(1, Ordering::Relaxed);
            let analysis = analysis::search(game, &limits, analysis::DEFAULT_SEED, count)?;
            Ok(analysis::lessons(analysis, game, &limits))
        };
        let positions = game.record().moves().len() + 1;
        let ran = jobs::beside(analyse, |coming| {
            let result =
                meanwhile(&mut Analyst { coming, result: None, searched, told: 0, positions });
            stop.store(true, Ordering::Relaxed);
            result
        });
        ran.context("can't start the analysis")?
    }

    /// Whether it has got further since the last call.
    pub fn has_news(&mut self) -> bool {
        if let Ok(result) = self.coming.try_recv() {
            self.result = Some(result);
            return true;
        }
        let searched = self.searched.load(Ordering::Relaxed);
        std::mem::replace(&mut self.told, searched) != searched
    }

    pub fn lessons(&self) -> Option<&Lessons> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// A sentence on the turning point, or on why there is none to tell.
    pub fn summary(&self, moves: &RangeInclusive<usize>, notation: Notation) -> String {
        match &self.result {
            Some(Ok(lessons)) => lessons.conclusion(moves, notation),
            Some(Err(Failure::Trouble(reason))) => format!("Mistakes are not marked: {reason}."),
            _ => format!("Looking for mistakes: {} of {} positions.", self.told, self.positions),
        }
    }
}
