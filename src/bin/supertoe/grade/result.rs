//! What came of an exam.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use super::calls::Calls;
use super::check::Check;
use super::checks::EXAMPLE;
use super::points::Points;
use super::question::{Demand, Question};
use super::response::Response;
use super::submission::Mishap;
use super::syllabus::Terms;

/// One program's results.
#[derive(Default)]
pub struct Grade {
    /// Its command or its submission's path, as the user gave it.
    pub program: String,
    /// Why it did not take the exam, if so.
    pub mishap: Option<Mishap>,
    pub plays: bool,
    pub ignores_argument: bool,
    /// Whether it gave two answers to one game.
    pub varies: bool,
    pub results: Vec<CheckResult>,
}

impl Grade {
    /// The results of the checks that count.
    pub fn counted(&self) -> impl Iterator<Item = &CheckResult> {
        self.results.iter().filter(|result| result.terms.worth.is_some())
    }

    /// The failures that count against the program, in the order in which to mend them.
    pub fn failures(&self) -> Vec<(&Check, &Failure)> {
        let failures = self.counted().filter_map(|result| Some((result.check, result.failure()?)));
        let mut failures: Vec<_> = failures.collect();
        // Until a program plays, the example is the game that its author knows best.
        failures.sort_by_key(|(check, _)| (self.plays || check.name != EXAMPLE.name, check.stage));
        failures
    }

    /// Why a person should look at this mark, as the reports name it.
    pub fn review(&self) -> Option<&'static str> {
        let passed = self.counted().filter(|result| matches!(result.status, Status::Pass));
        let hidden = self.counted().filter(|result| result.status.is_hidden());
        [
            (self.mishap.is_some(), "not-built"),
            (self.ignores_argument, "ignores-argument"),
            (self.varies, "answers-vary"),
            (hidden.count() > passed.count(), "mostly-hidden"),
        ]
        .into_iter()
        .find_map(|(applies, review)| applies.then_some(review))
    }

    /// Whether it has passed each check that counts and has games. If checks count, one must have.
    pub fn has_passed(&self) -> bool {
        let has_a_pass = self.counted().any(|result| matches!(result.status, Status::Pass));
        self.mishap.is_none()
            && self.counted().all(|result| result.status.is_clean())
            && (has_a_pass || self.counted().next().is_none())
    }

    pub fn score(&self) -> Points {
        self.results.iter().map(CheckResult::score).sum()
    }

    pub fn max_score(&self) -> Points {
        self.results.iter().filter_map(|result| result.terms.worth).sum()
    }
}

pub struct CheckResult {
    pub check: &'static Check,
    pub terms: Terms,
    pub status: Status,
}

impl CheckResult {
    pub fn failure(&self) -> Option<&Failure> {
        if let Status::Fail(failure) = &self.status { Some(failure) } else { None }
    }

    pub fn score(&self) -> Points {
        self.terms.worth.filter(|_| matches!(self.status, Status::Pass)).unwrap_or_default()
    }
}

pub enum Status {
    Pass,
    Fail(Box<Failure>),
    Skipped(Skip),
}

impl Status {
    /// Whether it holds nothing against the program.
    pub fn is_clean(&self) -> bool {
        matches!(self, Self::Pass | Self::Skipped(Skip::NoGames))
    }

    /// Whether a fault has kept it from a verdict.
    pub fn is_hidden(&self) -> bool {
        matches!(self, Self::Skipped(_)) && !self.is_clean()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail(_) => "fail",
            Self::Skipped(_) => "skipped",
        }
    }
}

/// Why a check has no verdict.
pub enum Skip {
    NoGames,
    /// These checks name faults that spoil some of its games.
    HiddenBy(Vec<&'static str>),
    /// Something else went wrong, as these words say.
    Other(String),
}

impl Display for Skip {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGames => out.write_str("there is no game to run"),
            Self::HiddenBy(checks) if checks.is_empty() => {
                out.write_str("no answer shows whether it keeps this rule")
            }
            Self::HiddenBy(checks) => {
                let faults = if checks.len() == 1 { "fault" } else { "faults" };
                write!(out, "hidden by the {faults} under {}", checks.join(", "))
            }
            Self::Other(words) => out.write_str(words),
        }
    }
}

/// The smallest run that shows a fault.
pub struct Failure {
    /// What the program does wrong, as the rest of a sentence that starts with "It".
    pub fault: String,
    /// What else it does wrong under this check, in the same form.
    pub others: Vec<String>,
    pub argument: Option<String>,
    /// The command that repeats the run.
    pub command: String,
    pub question: Question,
    pub response: Rc<Response>,
}

impl Failure {
    /// The `fault` in the response to `question`, which has been asked.
    pub fn new(calls: &Calls<'_>, question: Question, fault: String, others: Vec<String>) -> Self {
        let response = calls.ask(&question).expect("a fault is found in a response");
        let argument = calls.argument(&question);
        let command = calls.candidate.command_line(argument.as_deref());
        Self { fault, others, argument, command, question, response }
    }

    pub fn expected(&self) -> String {
        match (&self.question.game, self.question.demand) {
            (Some(game), _) => game.expected.lines(),
            (None, Demand::Error) => "an error message, and no report".into(),
            (None, _) => "an error message or a report, and no crash".into(),
        }
    }

    /// The fault as a sentence.
    pub fn sentence(&self) -> String {
        format!("It {}{}", self.fault, if self.fault.ends_with('?') { "" } else { "." })
    }

    /// The fault and the rule.
    pub fn message(&self, check: &Check) -> String {
        let others: String =
            self.others.iter().flat_map(|words| ["It also ", words, ". "]).collect();
        format!("{} {others}{}", self.sentence(), check.rule)
    }
}
