//! The opponent that searches.
//!
//! Each move starts with an [`Inquiry`](inquiry::Inquiry), which tries to prove the position's
//! value. If that fails, the moves that it has not refuted go to a search that only estimates: one
//! for flat boards and one for nested ones.

mod flat;
mod inquiry;
mod meter;
mod nested;
mod prover;
mod table;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Choice, Opponent, Refusal, Value, expect_move};
use crate::board::Kind;
use crate::dice::Dice;
use crate::{Position, Square, Variant};
use meter::{Budget, Meter};
use prover::Prover;

/// The deepest nested game that it plays.
const MAX_DEPTH: usize = 3;

/// A move as the searches write it. Each kind of board has its own numbering.
type Move = u16;

/// Plays by search, on any flat board and on nested boards to depth 3.
///
/// It answers as soon as it has proven the position's value, and then takes a short win or drags
/// out a loss. Otherwise it uses its budget, on one thread and in less than 512 MiB. Whatever the
/// budget, it takes a win in one and stops one where it can. Proofs are kept from one move to the
/// next.
///
/// ```
/// use supertoe::Position;
/// use supertoe::opponent::{Opponent, Strong, Value};
///
/// let position = Position::new("4x3k3".parse()?, 1)?;
/// let choice = Strong::new(1).nodes(100_000).choose(&position)?;
/// assert_eq!(choice.value, Some(Value::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Strong {
    budget: Budget,
    dice: Dice,
    prover: Prover,
    /// The variant and depth that the prover's memory is about.
    game: Option<(Variant, usize)>,
}

impl Strong {
    /// An opponent that thinks for a second a move, unless it is given a limit.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            budget: Budget::default(),
            dice: Dice::new(seed),
            prover: Prover::default(),
            game: None,
        }
    }

    /// Limits the time for each move.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.budget.time = Some(time);
        self
    }

    /// Limits the positions searched, or games played out, for each move. Without a limit on time,
    /// the same seed and the same questions then give the same answers.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.budget.nodes = Some(nodes);
        self
    }

    /// Makes it answer at once, with the best move so far, whenever `flag` is set.
    #[must_use]
    pub fn stop_when(mut self, flag: Arc<AtomicBool>) -> Self {
        self.budget.stop = Some(flag);
        self
    }
}

impl Opponent for Strong {
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        if position.depth() > MAX_DEPTH { Err(Refusal::DeeperThan(MAX_DEPTH)) } else { Ok(()) }
    }

    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
        expect_move(self, position)?;
        let meter = Meter::start(self.budget.clone());
        let game = Some((position.variant(), position.depth()));
        if self.game != game {
            (self.prover, self.game) = (Prover::default(), game);
        }
        let search = Search { meter, prover: &mut self.prover, dice: &mut self.dice };
        let moves = position.record().moves();
        Ok(match (position.variant().0, position.depth()) {
            (Kind::Flat(size), _) => flat::choose(size, moves, search),
            (Kind::Nested(rules), 1) => nested::choose::<1>(rules, moves, search),
            (Kind::Nested(rules), 2) => nested::choose::<10>(rules, moves, search),
            (Kind::Nested(rules), _) => nested::choose::<91>(rules, moves, search),
        })
    }
}

/// What the search for one move has to work with.
struct Search<'a> {
    meter: Meter,
    prover: &'a mut Prover,
    dice: &'a mut Dice,
}

/// What a search found out about the position, for the side to move.
#[derive(Clone, Copy, Debug)]
struct Answer {
    best: Move,
    value: Option<Value>,
    chances: f64,
}

impl Answer {
    fn proven(best: Move, value: Value) -> Self {
        Self { best, value: Some(value), chances: value.score() }
    }

    fn estimated(best: Move, chances: f64) -> Self {
        Self { best, value: None, chances }
    }

    fn choice(self, square: impl FnOnce(Move) -> Square) -> Choice {
        Choice { square: square(self.best), value: self.value, chances: Some(self.chances) }
    }
}
