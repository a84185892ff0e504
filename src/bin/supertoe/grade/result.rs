//! What came of an exam.

use super::answer::Answer;
use super::check::Check;
use super::game::{Question, TestGame};
use super::response::Response;
use super::run::GradingRun;

/// One program's results.
pub struct Grade {
    /// Its command, as the user gave it.
    pub program: String,
    /// Why it could not be started, if so.
    pub error: Option<String>,
    pub results: Vec<CheckResult>,
}

impl Grade {
    /// The failures that count against the program.
    pub fn failures(&self) -> impl Iterator<Item = (&CheckResult, &Failure)> {
        let counted = self.results.iter().filter(|result| result.counts);
        counted.filter_map(|result| Some((result, result.failure()?)))
    }

    pub fn has_passed(&self) -> bool {
        self.error.is_none() && self.failures().next().is_none()
    }
}

pub struct CheckResult {
    pub check: &'static Check,
    /// Whether a failure fails the program.
    pub counts: bool,
    pub status: Status,
}

impl CheckResult {
    pub fn failure(&self) -> Option<&Failure> {
        if let Status::Fail(failure) = &self.status { Some(failure) } else { None }
    }
}

pub enum Status {
    Pass,
    Fail(Box<Failure>),
    /// It has no verdict, because another check's failure hides it.
    Skipped,
}

impl Status {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail(_) => "fail",
            Self::Skipped => "skipped",
        }
    }
}

/// The smallest run that shows a fault.
pub struct Failure {
    /// What the program does wrong, as the rest of a sentence that starts with "It".
    pub fault: String,
    pub argument: Option<String>,
    /// The command that repeats the run.
    pub command: String,
    /// The game and the answer that was found in the output, unless the argument is malformed.
    pub game: Option<(TestGame, Answer)>,
    pub stdout: String,
    pub stderr: String,
    /// Whether it ended badly, in a way that it does not for the example.
    pub ends_unusually: bool,
}

impl Failure {
    pub fn new(
        fault: String,
        run: &GradingRun<'_>,
        question: &Question,
        response: &Response,
    ) -> Self {
        let argument = run.argument(question);
        Self {
            fault,
            command: run.program.command_line(argument.as_deref()),
            argument,
            game: question.game.as_ref().map(|game| (game.clone(), response.answer(game))),
            stdout: response.stdout.clone(),
            stderr: response.stderr.clone(),
            ends_unusually: run.unusual_ending(response).is_some(),
        }
    }

    pub fn expected(&self) -> String {
        self.game
            .as_ref()
            .map_or("an error message, and no report".into(), |(game, _)| game.expected.lines())
    }

    /// The fault as a sentence.
    pub fn sentence(&self) -> String {
        format!("It {}{}", self.fault, if self.fault.ends_with('?') { "" } else { "." })
    }

    /// The fault and the rule.
    pub fn message(&self, check: &Check) -> String {
        format!("{} {}", self.sentence(), check.rule)
    }
}
