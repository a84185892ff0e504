//! The checks with their questions, and how a program is taken through them.

use std::io::{self, ErrorKind};

use rand_pcg::rand_core::SeedableRng;

use super::checks::{self, Check, Paper, Scope, Verdict};
use super::draft::Rng;
use super::game::{Game, Question};
use super::mistakes;
use super::result::{CheckResult, Failure, Grade, Status};
use super::shrink::shrink;
use super::sitting::Sitting;
use super::topics::Topics;
use crate::process::Ending;

/// The most runs that shrinking one failure may take, and the most of those that may time out.
const SHRINK_RUNS: usize = 150;
const SHRINK_TIMEOUTS: usize = 2;

/// A game this short is not worth a timeout to shorten.
const SHORT: usize = 30;

pub struct Exam {
    /// The checks in the order in which they are reported, each with its own questions.
    pub sections: Vec<(&'static Check, Vec<Question>)>,
    strict: bool,
}

impl Exam {
    /// The exam for `seed`, with so many `random` games, and the user's own `cases` if there are any.
    /// If it is `strict`, the optional checks count too.
    pub fn new(seed: u64, random: usize, cases: Vec<Game>, strict: bool) -> Self {
        let has_cases = !cases.is_empty();
        let mut paper = Paper { rng: Rng::seed_from_u64(seed), seed, random, cases };
        let checks = checks::LIST.iter().filter(|check| has_cases || check.scope != Scope::Cases);
        Self {
            sections: checks.map(|check| (check, (check.questions)(&mut paper))).collect(),
            strict,
        }
    }

    /// The grade of a program that could not be started.
    pub(super) fn not_taken(&self, program: String, error: &io::Error) -> Grade {
        let hint = match error.kind() {
            ErrorKind::NotFound | ErrorKind::Other => "",
            _ => "; if it needs an interpreter, put both in quotes, as in \"python3 game.py\"",
        };
        let results = self.sections.iter().map(|&(check, _)| self.result(check, Status::Skipped));
        Grade { program, error: Some(format!("{error}{hint}")), results: results.collect() }
    }

    /// Takes a program through every check. Returns `None` if that is interrupted.
    pub(super) fn take(&self, mut sitting: Sitting<'_>, program: String) -> Option<Grade> {
        self.choose_joint(&mut sitting);
        let mut order: Vec<_> = self.sections.iter().enumerate().collect();
        order.sort_by_key(|(_, (check, _))| check.stage);
        let mut results = Vec::new();
        for (index, (check, own)) in order {
            let status = take_check(check, &self.questions(check, own, &sitting), &mut sitting);
            if matches!(status, Status::Fail(_)) {
                sitting.failed |= check.topics;
            }
            results.push((index, self.result(check, status)));
            sitting.conditions.progress.advance(1);
        }
        results.sort_by_key(|&(index, _)| index);
        let results = results.into_iter().map(|(_, result)| result).collect();
        (!sitting.is_interrupted()).then_some(Grade { program, error: None, results })
    }

    fn result(&self, check: &'static Check, status: Status) -> CheckResult {
        CheckResult { check, counts: check.is_required || self.strict, status }
    }

    /// Finds whether the program does better with a space after each comma or without, so that a
    /// need for either fails only one check.
    fn choose_joint(&self, sitting: &mut Sitting<'_>) {
        let mut scores = [(0, ","), (0, ", ")];
        for question in self.sections.iter().flat_map(|(_, questions)| questions).take(3) {
            for (score, joint) in &mut scores {
                sitting.joint = joint;
                let Some((response, game)) = sitting.ask(question).zip(question.game.as_ref())
                else {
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
        sitting.joint = if scores[1].0 > scores[0].0 { scores[1].1 } else { scores[0].1 };
    }

    /// A check's `own` questions, then those of other checks that it looks at too.
    fn questions<'a>(
        &'a self,
        check: &Check,
        own: &'a [Question],
        sitting: &Sitting<'_>,
    ) -> Vec<&'a Question> {
        let others =
            self.sections.iter().filter(|(other, _)| other.is_required && other.name != check.name);
        let others =
            others.flat_map(|(other, questions)| questions.iter().map(move |q| (other, q)));
        let shared = others.filter(|(other, question)| {
            let is_usual =
                !question.is_literal && question.game.as_ref().is_some_and(Game::is_fair);
            match check.scope {
                Scope::Own | Scope::Cases => false,
                Scope::Plain => is_usual && other.scope == Scope::Plain,
                Scope::Asked => is_usual && sitting.has_asked(question),
                Scope::Unblamed => {
                    is_usual
                        && sitting.has_asked(question)
                        && !sitting.blamed.contains(&question.text)
                }
            }
        });
        let is_binding = |question: &&Question| {
            self.strict
                || check.scope != Scope::Cases
                || question.game.as_ref().is_some_and(Game::is_fair)
        };
        own.iter().filter(is_binding).chain(shared.map(|(_, question)| question)).collect()
    }
}

fn take_check(check: &Check, questions: &[&Question], sitting: &mut Sitting<'_>) -> Status {
    let is_spoiled = |question: &Question| {
        !check.takes_spoiled && question.game.as_ref().is_some_and(|game| sitting.is_spoiled(game))
    };
    let usable: Vec<_> =
        questions.iter().copied().filter(|question| !is_spoiled(question)).collect();
    sitting.run_ahead(usable.iter().copied());
    let (mut passed, mut failures, mut asked) = (0, Vec::new(), Vec::new());
    for question in usable {
        let is_new = !sitting.has_asked(question);
        let Some(response) = sitting.ask(question) else { continue };
        match (check.judge)(sitting, question, &response) {
            Verdict::Pass => passed += 1,
            Verdict::Fail(fault) => failures.push((question, fault)),
            Verdict::Untold => {}
        }
        asked.push(question.clone());
        if is_new && response.ending == Ending::TimedOut {
            break;
        }
    }
    sitting.blamed.extend(failures.iter().map(|(question, _)| question.text.clone()));
    let length = |question: &Question| question.game.as_ref().map(|game| game.attempts.len());
    match failures.into_iter().min_by_key(|(question, _)| length(question)) {
        Some((question, fault)) => explain(check, question, fault, asked, sitting),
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
    sitting: &mut Sitting<'_>,
) -> Status {
    let mut question = question.clone();
    let times_out = |sitting: &Sitting<'_>, question: &Question| {
        sitting.ask(question).is_some_and(|response| response.ending == Ending::TimedOut)
    };
    if let Some(game) = question.game.as_ref().filter(|game| check.shrinks && game.is_fair())
        && (game.attempts.len() > SHORT || !times_out(sitting, &question))
    {
        let (last_run, mut timeouts) = (sitting.run_count() + SHRINK_RUNS, 0);
        question = Question::from(shrink(game, |smaller| {
            if !check.takes_spoiled && sitting.is_spoiled(smaller) {
                return Some(false);
            }
            let smaller = Question::from(smaller.clone());
            let may_run = sitting.run_count() < last_run && timeouts < SHRINK_TIMEOUTS;
            let response = may_run.then(|| sitting.ask(&smaller))??;
            timeouts += usize::from(response.ending == Ending::TimedOut);
            Some(matches!((check.judge)(sitting, &smaller, &response), Verdict::Fail(_)))
        }));
        asked.push(question.clone());
    }
    let Some(response) = sitting.ask(&question) else { return Status::Skipped };
    if let Verdict::Fail(smallest) = (check.judge)(sitting, &question, &response) {
        fault = smallest;
    }
    let answers = asked.iter().filter_map(|question| {
        let (game, response) = question.game.as_ref().zip(sitting.ask(question))?;
        Some((game, response.answer(game)))
            .filter(|(_, answer)| !answer.is_empty() || response.bad_ending().is_none())
    });
    let shown = question
        .game
        .as_ref()
        .filter(|game| response.bad_ending().is_none() || !response.answer(game).is_empty());
    let mistake = shown.and_then(|game| {
        mistakes::find(check.topics, game, &answers.collect::<Vec<_>>(), sitting.failed)
    });
    Status::Fail(Box::new(Failure::new(mistake.unwrap_or(fault), sitting, &question, &response)))
}
