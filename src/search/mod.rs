//! The search behind the `strong` opponent.
//!
//! Each move starts with the [`Solver`](solver::Solver), which tries to prove the position's value.
//! If that fails, the moves that it has not refuted go to a search that only estimates: alpha-beta
//! on flat boards, and a best-first tree search on nested ones.
//!
//! The search takes each variant's rules apart field by field, with no `..`, so that a new rule
//! does not compile until the search has dealt with it.

mod answer;
mod context;
mod flat;
mod handicap;
mod limits;
mod nested;
mod parameters;
mod prover;
mod solver;
#[cfg(feature = "training")]
pub mod training;
mod transposition;
mod weights;

pub(crate) use answer::Answer;
pub(crate) use handicap::Level;
pub use limits::Limits;
pub use nested::ultimate_playouts;
pub(crate) use parameters::handicap::{EASY, HARD, MEDIUM};

use crate::game::Position;
use crate::rng::Rng;
use crate::rules::{Rules, Square, Variant};
use context::Context;
use limits::Budget;
use prover::Prover;

/// The deepest nested game that can be searched.
pub(crate) const MAX_DEPTH: usize = 3;

/// A move inside the search. Each kind of board has its own numbering.
type Move = u16;

/// The number of sequences of exactly `plies` moves from `position`, or `None` if the game is deeper
/// than 3. A decided game has no moves. Bot authors check a move generator by these counts.
///
/// ```
/// use supertoe::{Position, Variant, perft};
///
/// assert_eq!(perft(&Position::new(Variant::ULTIMATE, 2)?, 4), Some(55_080));
/// # Ok::<(), supertoe::VariantError>(())
/// ```
#[must_use]
pub fn perft(position: &Position, plies: u32) -> Option<u64> {
    Some(match (position.variant().rules(), position.depth()) {
        (_, depth) if depth > MAX_DEPTH => return None,
        _ if plies == 0 => 1,
        _ if position.outcome().is_some() => 0,
        (Rules::Flat(rules), _) => flat::perft(rules, position, plies),
        (Rules::Nested(rules), 1) => nested::perft::<1>(rules, position, plies),
        (Rules::Nested(rules), 2) => nested::perft::<10>(rules, position, plies),
        (Rules::Nested(rules), _) => nested::perft::<91>(rules, position, plies),
    })
}

/// Searches one position after another, and keeps what it has learned between them.
#[derive(Debug)]
pub(crate) struct Searcher {
    rng: Rng,
    kept: Option<Kept>,
}

/// What is kept from one search of a game to the next.
#[derive(Debug)]
struct Kept {
    /// The variant, the depth and the limit on memory.
    game: (Variant, usize, usize),
    prover: Prover,
    flat: Option<flat::Tables>,
    nested: nested::SearchTree,
}

impl Searcher {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), kept: None }
    }

    /// Searches an unfinished game of at most [`MAX_DEPTH`] levels. Also counts the nodes.
    pub(crate) fn search(&mut self, position: &Position, limits: Limits) -> (Answer<Square>, u64) {
        let (memory, budget) = (limits.usable_memory(), Budget::start(limits));
        let game = (position.variant(), position.depth(), memory);
        self.kept.take_if(|kept| kept.game != game);
        let Kept { prover, flat, nested: tree, .. } = self.kept.get_or_insert_with(|| Kept {
            game,
            prover: Prover::new(memory / 3),
            flat: None,
            nested: nested::SearchTree::new(memory / 2),
        });
        prover.begin_search();
        let context = &mut Context { budget, prover, rng: &mut self.rng };
        let answer = match (position.variant().rules(), position.depth()) {
            (Rules::Flat(rules), _) => {
                let tables = flat.get_or_insert_with(|| flat::Tables::new(rules, memory / 2));
                flat::search(rules, position, tables, context)
            }
            (Rules::Nested(rules), 1) => nested::search::<1>(rules, position, tree, context),
            (Rules::Nested(rules), 2) => nested::search::<10>(rules, position, tree, context),
            (Rules::Nested(rules), _) => nested::search::<91>(rules, position, tree, context),
        };
        (answer, context.budget.nodes())
    }
}
