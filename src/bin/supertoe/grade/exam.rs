//! The checks with their questions, and how a program is taken through them.

use std::ffi::OsString;
use std::io::{self, ErrorKind};

use rand_pcg::rand_core::SeedableRng;

use super::builder::Rng;
use super::check::{Check, Paper, Scope, Verdict};
use super::game::{Question, TestGame};
use super::result::{CheckResult, Failure, Grade, Status};
use super::run::{Conditions, GradingRun};
use super::shrink::shrink;
use super::topics::Topics;
use super::{checks, mistakes};
use crate::system::jobs;
use crate::system::process::{Ending, Program};

/// The most calls that shrinking one failure may take, and the most of those that may time out.
const SHRINK_CALLS: usize = 150;
const SHRINK_TIMEOUTS: usize = 2;

/// A game of up to this many moves is not shrunk if it times out, as each try could time out again.
const SHORT: usize = 30;

pub struct Exam {
    /// The checks in the order in which they are reported, each with its own questions.
    pub sections: Vec<(&'static Check, Vec<Question>)>,
    strict: bool,
}

impl Exam {
    /// The exam for `seed`, with so many `random` games, and the user's own `cases` if there are
    /// any. If it is `strict`, the optional checks count too.
    pub fn new(seed: u64, random: usize, cases: Vec<TestGame>, strict: bool) -> Self {
        let has_cases = !cases.is_empty();
        let mut paper = Paper { rng: Rng::seed_from_u64(seed), seed, random, cases };
        let checks = checks::LIST.iter().filter(|check| has_cases || check.scope != Scope::Cases);
        Self {
            sections: checks.map(|check| (check, (check.questions)(&mut paper))).collect(),
            strict,
        }
    }

    /// Grades each of `commands`. One whose exam was interrupted has no grade.
    pub fn grade(&self, commands: &[OsString], conditions: &Conditions<'_>) -> Vec<Grade> {
        let at_once = conditions.jobs.min(commands.len());
        let each = Conditions { jobs: conditions.jobs / at_once, ..*conditions };
        let grade = |command: &OsString| {
            let name = command.to_string_lossy().into_owned();
            match Program::parse(command).and_then(|program| GradingRun::start(program, &each)) {
                Ok(run) => self.take(run, name),
                Err(error) => Some(self.not_taken(name, &error)),
            }
        };
        jobs::map(commands, at_once, grade).into_iter().flatten().collect()
    }

    /// The grade of a program that could not be started.
    fn not_taken(&self, program: String, error: &io::Error) -> Grade {
        let hint = match error.kind() {
            ErrorKind::NotFound | ErrorKind::Other => "",
            _ => "; if it needs an interpreter, put both in quotes, as in \"python3 game.py\"",
        };
        let results = self.sections.iter().map(|&(check, _)| self.result(check, Status::Skipped));
        Grade { program, error: Some(format!("{error}{hint}")), results: results.collect() }
    }

    /// Takes a program through every check. Returns `None` if that is interrupted.
    fn take(&self, mut run: GradingRun<'_>, program: String) -> Option<Grade> {
        self.choose_joint(&mut run);
        let mut order: Vec<_> = self.sections.iter().enumerate().collect();
        order.sort_by_key(|(_, (check, _))| check.stage);
        let mut results = Vec::new();
        for (index, (check, own)) in order {
            let status = take_check(check, &self.questions(check, own, &run), &mut run);
            if matches!(status, Status::Fail(_)) {
                run.failed |= check.topics;
            }
            results.push((index, self.result(check, status)));
            run.conditions.progress.advance(1);
        }
        results.sort_by_key(|&(index, _)| index);
        let results = results.into_iter().map(|(_, result)| result).collect();
        (!run.is_interrupted()).then_some(Grade { program, error: None, results })
    }

    fn result(&self, check: &'static Check, status: Status) -> CheckResult {
        CheckResult { check, counts: check.is_required || self.strict, status }
    }

    /// Finds out whether the program does better with or without a space after each comma, and uses
    /// that from now on. A program that needs one of the two then fails only `whitespace`.
    fn choose_joint(&self, run: &mut GradingRun<'_>) {
        let mut scores = [(0, ","), (0, ", ")];
        for question in self.sections.iter().flat_map(|(_, questions)| questions).take(3) {
            for (score, joint) in &mut scores {
                run.joint = joint;
                let Some((response, game)) = run.ask(question).zip(question.game.as_ref()) else {
                    continue;
                };
                let answer = response.answer(game);
                if answer == game.expected && response.bad_ending().is_none() {
                    return;
                }
                let faults = answer.faults(&game.expected)
                    & (Topics::WIN_MISSED | Topics::LACKING | Topics::COUNTS);
                *score += u32::from(!answer.is_empty()) + faults.bits().count_zeros();
            }
        }
        run.joint = if scores[1].0 > scores[0].0 { scores[1].1 } else { scores[0].1 };
    }

    /// A check's `own` questions, then those of other checks that it looks at too.
    fn questions<'a>(
        &'a self,
        check: &Check,
        own: &'a [Question],
        run: &GradingRun<'_>,
    ) -> Vec<&'a Question> {
        let others =
            self.sections.iter().filter(|(other, _)| other.is_required && other.name != check.name);
        let others =
            others.flat_map(|(other, questions)| questions.iter().map(move |q| (other, q)));
        let shared = others.filter(|(other, question)| {
            let is_usual =
                !question.is_literal && question.game.as_ref().is_some_and(TestGame::is_fair);
            match check.scope {
                Scope::Own | Scope::Cases => false,
                Scope::Plain => is_usual && other.scope == Scope::Plain,
                Scope::Asked => is_usual && run.has_asked(question),
                Scope::Unblamed => {
                    is_usual && run.has_asked(question) && !run.blamed.contains(&question.text)
                }
            }
        });
        let is_binding = |question: &&Question| {
            self.strict
                || check.scope != Scope::Cases
                || question.game.as_ref().is_some_and(TestGame::is_fair)
        };
        own.iter().filter(is_binding).chain(shared.map(|(_, question)| question)).collect()
    }
}

fn take_check(check: &Check, questions: &[&Question], run: &mut GradingRun<'_>) -> Status {
    let is_spoiled = |question: &Question| {
        !check.takes_spoiled && question.game.as_ref().is_some_and(|game| run.is_spoiled(game))
    };
    let usable: Vec<_> =
        questions.iter().copied().filter(|question| !is_spoiled(question)).collect();
    run.run_ahead(usable.iter().copied());
    let (mut passed, mut failures, mut asked) = (0, Vec::new(), Vec::new());
    for question in usable {
        let is_new = !run.has_asked(question);
        let Some(response) = run.ask(question) else { continue };
        match (check.judge)(run, question, &response) {
            Verdict::Pass => passed += 1,
            Verdict::Fail(fault) => failures.push((question, fault)),
            Verdict::Untold => {}
        }
        asked.push(question.clone());
        if is_new && response.ending == Ending::TimedOut {
            break;
        }
    }
    run.blamed.extend(failures.iter().map(|(question, _)| question.text.clone()));
    let length = |question: &Question| question.game.as_ref().map(|game| game.attempts.len());
    match failures.into_iter().min_by_key(|(question, _)| length(question)) {
        Some((question, fault)) => explain(check, question, fault, asked, run),
        None if passed == questions.len() || passed > 0 && !check.needs_all => Status::Pass,
        None => Status::Skipped,
    }
}

/// Shrinks a failure, and names the mistake behind it if that is a known one.
fn explain(
    check: &Check,
    question: &Question,
    mut fault: String,
    mut asked: Vec<Question>,
    run: &mut GradingRun<'_>,
) -> Status {
    let mut question = question.clone();
    let times_out = |run: &GradingRun<'_>, question: &Question| {
        run.ask(question).is_some_and(|response| response.ending == Ending::TimedOut)
    };
    if let Some(game) = question.game.as_ref().filter(|game| check.shrinks && game.is_fair())
        && (game.attempts.len() > SHORT || !times_out(run, &question))
    {
        let (last_call, mut timeouts) = (run.call_count() + SHRINK_CALLS, 0);
        question = Question::from(shrink(game, |smaller| {
            if !check.takes_spoiled && run.is_spoiled(smaller) {
                return Some(false);
            }
            let smaller = Question::from(smaller.clone());
            let may_run = run.call_count() < last_call && timeouts < SHRINK_TIMEOUTS;
            let response = may_run.then(|| run.ask(&smaller))??;
            timeouts += usize::from(response.ending == Ending::TimedOut);
            Some(matches!((check.judge)(run, &smaller, &response), Verdict::Fail(_)))
        }));
        asked.push(question.clone());
    }
    let Some(response) = run.ask(&question) else { return Status::Skipped };
    if let Verdict::Fail(smallest) = (check.judge)(run, &question, &response) {
        fault = smallest;
    }
    let answers = asked.iter().filter_map(|question| {
        let (game, response) = question.game.as_ref().zip(run.ask(question))?;
        Some((game, response.answer(game)))
            .filter(|(_, answer)| !answer.is_empty() || response.bad_ending().is_none())
    });
    let has_answer =
        |game: &_| response.bad_ending().is_none() || !response.answer(game).is_empty();
    let shown = question.game.as_ref().filter(|game| has_answer(game));
    let mistake = shown.and_then(|game| {
        mistakes::find(check.topics, game, &answers.collect::<Vec<_>>(), run.failed)
    });
    Status::Fail(Box::new(Failure::new(mistake.unwrap_or(fault), run, &question, &response)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn required_games_are_fair_and_short_for_any_seed() {
        for seed in 0..20 {
            let exam = Exam::new(seed, 30, Vec::new(), false);
            let count: usize = exam.sections.iter().map(|(_, questions)| questions.len()).sum();
            assert!((100..=140).contains(&count), "{count} questions");
            for (check, questions) in exam.sections.iter().filter(|(check, _)| check.is_required) {
                for game in questions.iter().filter_map(|question| question.game.as_ref()) {
                    assert!(game.is_fair(), "{}: {}", check.name, game.record);
                    assert!(check.name == "random" || game.attempts.len() < 36, "{}", game.record);
                    assert!(check.scope != Scope::Plain || game.topics.is_empty());
                }
            }
        }
    }
}
