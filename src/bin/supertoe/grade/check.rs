//! What a check of the exam is made of.

use super::builder::Rng;
use super::game::{Question, TestGame};
use super::response::Response;
use super::run::GradingRun;
use super::topics::Topics;

#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent, and named where they are set"
)]
pub struct Check {
    pub name: &'static str,
    /// The rule, in one sentence.
    pub rule: &'static str,
    pub is_required: bool,
    /// The topics that count as failed if this check fails, which later checks then allow for.
    pub topics: Topics,
    pub stage: Stage,
    pub scope: Scope,
    /// Whether it also judges games that touch a topic which the program has already failed.
    pub takes_spoiled: bool,
    /// Whether it is skipped if any game gets no verdict. Otherwise one game that passes is enough.
    pub needs_all: bool,
    pub shrinks: bool,
    pub questions: fn(&mut Paper) -> Vec<Question>,
    pub judge: fn(&mut GradingRun<'_>, &Question, &Response) -> Verdict,
}

/// When a check is taken. Each stage allows for the failures of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Wins,
    Lists,
    Answers,
    Rules,
    Games,
    InputOutput,
    Errors,
    Optional,
}

/// Which games a check looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Own,
    /// The user's, where those that touch an open point count only in a strict exam.
    Cases,
    /// Its own, and those of the other checks with this scope. None has a rejected move or a drawn
    /// board.
    Plain,
    /// Its own, and all the fair games that were asked before it.
    Asked,
    /// As `Asked`, but without the games that have failed a check. This catches any other wrong
    /// answer.
    Unblamed,
}

/// What a check makes of one response.
pub enum Verdict {
    Pass,
    /// It holds what the program does wrong, as the rest of a sentence that starts with "It".
    Fail(String),
    /// Another check's failure hides the answer.
    Untold,
}

/// What the questions are made from.
pub struct Paper {
    pub rng: Rng,
    pub seed: u64,
    /// How many random games there are.
    pub random: usize,
    pub cases: Vec<TestGame>,
}

pub fn questions(games: impl IntoIterator<Item = TestGame>) -> Vec<Question> {
    games.into_iter().map(Question::from).collect()
}
