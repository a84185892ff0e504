//! Searches one position after another, and keeps what it has learned between them.

use super::estimate::flat::Tables;
use super::estimate::{Estimate, OnDepth, SearchTree};
use super::limits::{Budget, Limits};
use super::proof::Prover;
use super::stages::{Context, Finding, flat, nested};
use crate::game::Position;
use crate::rng::Rng;
use crate::rules::{Rules, Square, Variant};

/// What a search found, and how many nodes that took.
pub(crate) struct Answer {
    pub(crate) finding: Finding,
    pub(crate) nodes: u64,
}

#[derive(Debug)]
pub(crate) struct Searcher {
    pub(super) rng: Rng,
    kept: Option<Kept>,
}

/// What is kept from one search of a game to the next.
#[derive(Debug)]
struct Kept {
    /// The variant, the depth and the limit on memory.
    game: (Variant, usize, usize),
    prover: Prover,
    tables: Option<Tables>,
    tree: SearchTree,
}

impl Searcher {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), kept: None }
    }

    /// Searches an unfinished game of at most [`MAX_DEPTH`](super::MAX_DEPTH) levels.
    pub(crate) fn search(&mut self, position: &Position, limits: Limits) -> Answer {
        self.run_stages(position, limits, &mut |_, _| {})
    }

    /// Also calls `report` with each estimate that is deeper than all before it.
    ///
    /// The caller may stop this search at any moment, so it runs in [rounds](Limits::rounds).
    /// Otherwise the solver's share of a long time limit would pass before any estimate came.
    pub(crate) fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Answer),
    ) -> Answer {
        let (mut deepest, mut nodes) = (None::<Estimate<Square>>, 0);
        let mut rounds = limits.rounds();
        loop {
            let (round, is_last) = rounds();
            let mut answer = self.run_stages(position, round, &mut |estimate, more| {
                if deepest.as_ref().is_none_or(|known| estimate.depth > known.depth) {
                    deepest = Some(estimate.clone());
                    report(Answer { finding: Finding::Estimated(estimate), nodes: nodes + more });
                }
            });
            nodes += answer.nodes;
            match &mut answer.finding {
                Finding::Estimated(estimate) if limits.is_stopped() => {
                    // A round that was cut short may not have got as far as an earlier one.
                    if let Some(deeper) = deepest.take_if(|known| known.depth > estimate.depth) {
                        *estimate = deeper;
                    }
                }
                Finding::Estimated(_) if !is_last => continue,
                _ => {}
            }
            return Answer { nodes, ..answer };
        }
    }

    fn run_stages(
        &mut self,
        position: &Position,
        limits: Limits,
        on_depth: OnDepth<'_, Square>,
    ) -> Answer {
        let (memory, budget) = (limits.usable_memory(), &mut Budget::start(limits));
        let game = (position.variant(), position.depth(), memory);
        self.kept.take_if(|kept| kept.game != game);
        let Kept { prover, tables, tree, .. } = self.kept.get_or_insert_with(|| Kept {
            game,
            prover: Prover::new(memory / 3),
            tables: None,
            tree: SearchTree::new(memory / 2),
        });
        prover.begin_search();
        let context = Context { budget, prover, rng: &mut self.rng, on_depth };
        let finding = match (position.variant().rules(), position.depth()) {
            (Rules::Flat(rules), _) => {
                let tables = tables.get_or_insert_with(|| Tables::new(rules, memory / 6));
                flat::search(rules, position, tables, context)
            }
            (Rules::Nested(rules), 1) => nested::search::<1>(rules, position, tree, context),
            (Rules::Nested(rules), 2) => nested::search::<10>(rules, position, tree, context),
            (Rules::Nested(rules), _) => nested::search::<91>(rules, position, tree, context),
        };
        Answer { finding, nodes: budget.nodes() }
    }
}
