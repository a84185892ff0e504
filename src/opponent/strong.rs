//! The opponent that searches.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Choice, Opponent, Refusal, Reply, ReplyError, expect_move, expect_searchable};
use crate::game::Position;
use crate::search::{Answer, Finding, Limits, Searcher};

/// Plays by search, on any flat board and on nested boards to depth 3.
///
/// It answers as soon as it has proven the position's value, and then takes a short win or drags
/// out a loss. Otherwise it uses its budget, on one thread and in less than 512 MiB. Whatever the
/// budget, it takes a win in one and stops one where it can. What it has found is kept from one move
/// to the next.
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
    limits: Limits,
    searcher: Searcher,
}

impl Strong {
    /// An opponent that thinks for a second a move, unless it is given a limit.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { limits: Limits::new(), searcher: Searcher::new(seed) }
    }

    /// Limits the time for each move.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { limits: self.limits.time(time), ..self }
    }

    /// Limits the positions searched, or games played out, for each move. Without a limit on time,
    /// the same seed and the same questions then give the same answers.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { limits: self.limits.nodes(nodes), ..self }
    }

    /// Gives it a [flag that stops it](Limits#structfield.stop), unless a move's limits have their own.
    #[must_use]
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { limits: self.limits.stop_when(flag), ..self }
    }
}

fn reply_of(Answer { finding, nodes }: Answer) -> Reply {
    let (value, chances) = match &finding {
        Finding::Proven(proof) => (Some(proof.value()), proof.value().score()),
        Finding::Estimated(estimate) => (None, estimate.chances),
    };
    let choice = Choice { square: finding.line()[0], value, chances: Some(chances) };
    Reply { choice, principal_variation: finding.line().into(), nodes }
}

impl Opponent for Strong {
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        expect_searchable(position)
    }

    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
        expect_move(self, position)?;
        Ok(reply_of(self.searcher.search(position, self.limits.clone())).choice)
    }

    /// If `limits` has a time or a number of nodes, it takes the place of this opponent's own.
    fn reply(&mut self, position: &Position, limits: &Limits) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        Ok(reply_of(self.searcher.search(position, limits.or(&self.limits))))
    }

    fn reply_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Reply),
    ) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        let (limits, report) = (limits.or(&self.limits), &mut |answer| report(reply_of(answer)));
        Ok(reply_of(self.searcher.search_with_progress(position, &limits, report)))
    }
}
