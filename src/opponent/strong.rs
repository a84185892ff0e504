//! The opponent that searches.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{
    Candidate, Choice, Opponent, Refusal, Reply, ReplyError, expect_move, expect_searchable,
};
use crate::game::Position;
use crate::search::{Answer, Finding, Limits, Proof, Searcher};

/// Plays by search, on any flat board and on nested boards to depth 3.
///
/// It answers soon after it has proven the position's value. It then takes the shortest win that it
/// finds, the longest defence, or the draw to which the most replies lose. Otherwise it uses its
/// budget, on one thread and in less than 512 MiB. Whatever the budget, it takes a win in one and stops
/// one where it can. What it has found is kept from one move to the next.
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

fn candidate_of(finding: &Finding) -> Candidate {
    Candidate {
        square: finding.line()[0],
        value: finding.proof().map(Proof::value),
        chances: Some(finding.chances()),
        distance: finding.proof().and_then(Proof::distance),
        line: finding.line().into(),
    }
}

fn reply_of(answer: &Answer) -> Reply {
    let Candidate { square, value, chances, distance, line } = candidate_of(answer.best());
    Reply {
        choice: Choice { square, value, chances },
        principal_variation: line,
        nodes: answer.nodes,
        distance,
        alternatives: answer.findings[1..].iter().map(candidate_of).collect(),
    }
}

impl Opponent for Strong {
    fn accepts(&self, position: &Position) -> Result<(), Refusal> {
        expect_searchable(position)
    }

    fn choose(&mut self, position: &Position) -> Result<Choice, Refusal> {
        expect_move(self, position)?;
        Ok(reply_of(&self.searcher.search(position, self.limits.clone())).choice)
    }

    /// If `limits` has a time or a number of nodes, it takes the place of this opponent's own.
    fn reply(&mut self, position: &Position, limits: &Limits) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        Ok(reply_of(&self.searcher.search(position, limits.or(&self.limits))))
    }

    fn reply_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Reply),
    ) -> Result<Reply, ReplyError> {
        expect_move(self, position)?;
        let (limits, report) = (limits.or(&self.limits), &mut |answer| report(reply_of(&answer)));
        Ok(reply_of(&self.searcher.search_with_progress(position, &limits, report)))
    }
}
