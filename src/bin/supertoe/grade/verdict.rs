//! Weighs a check's evidence. It fails on any fault that repeats, and passes only with evidence for it.

use std::collections::HashSet;

use super::check::{Check, Stage};
use super::evidence::{Evidence, Fault, Harm};
use super::game::TestGame;
use super::question::Question;
use super::result::{Failure, Skip, Status};
use super::run::GradingRun;
use super::shrink::shrink;
use super::topics::Topics;

/// The most runs that shrinking one failure may take, and the most of those that may hang.
const SHRINK_RUNS: usize = 150;
const SHRINK_HANGS: usize = 2;

/// A game of up to this many moves is not shrunk if it hangs, as each try could hang again.
const SHORT: usize = 30;

/// The most faults that a check of input or output tells beside its worst.
const MAX_OTHERS: usize = 8;

/// What the questions of a check have shown.
#[derive(Default)]
struct Case<'q> {
    /// From the worst, and among equals from the one that is easiest to follow.
    faults: Vec<(&'q Question, Fault)>,
    has_support: bool,
    is_unfinished: bool,
}

/// The status of `check` by its `own` questions, and those that it has `shared` with other checks.
pub fn reach(
    check: &Check,
    own: &[Question],
    shared: &[&Question],
    run: &GradingRun<'_>,
) -> Status {
    let own_ones = own.iter().map(|question| (question, true));
    let all = own_ones.chain(shared.iter().map(|&question| (question, false)));
    let open: Vec<_> =
        all.filter(|(question, _)| !(check.can_be_spoiled && run.is_spoiled(question))).collect();
    run.calls.ask_ahead(open.iter().map(|&(question, _)| question));
    let case = loop {
        let case = hear(check, &open, run);
        if !case.faults.iter().any(|(question, _)| run.calls.repeat(question)) {
            break case;
        }
    };
    match &case.faults[..] {
        [(question, fault), others @ ..] => {
            let (question, fault) = smallest(check, question, fault, run);
            let others = others.iter().map(|(_, fault)| fault.words.clone()).collect();
            Status::Fail(Box::new(Failure::new(run.calls, question, fault.words, others)))
        }
        [] if case.is_unfinished => Status::Skipped(Skip::Other(run.calls.excuse())),
        [] if case.has_support => Status::Pass,
        [] => Status::Skipped(Skip::HiddenBy(run.suspects(own))),
    }
}

/// What the response to `question` shows, or `None` if there is no response.
///
/// A program that takes the wrong squares for lines can get any game wrong. But that depends on where
/// the squares are, and no other rule does, so the game then counts if it is right any way round.
/// A game that shows nothing is turned too, if the check still `needs_support`.
fn weigh(
    check: &Check,
    question: &Question,
    run: &GradingRun<'_>,
    needs_support: bool,
) -> Option<Evidence> {
    let judge =
        |question: &Question| Some((check.judge)(run, question, &*run.calls.ask(question)?));
    let evidence = judge(question)?;
    let is_in_doubt = match evidence {
        Evidence::For => false,
        Evidence::Against(_) => true,
        Evidence::Neither => needs_support,
    };
    let may_turn = is_in_doubt && run.has_failed(Topics::LINES) && check.stage <= Stage::Squares;
    let is_kept = |image| {
        let image = Question::from(image).demanding(question.demand);
        matches!(judge(&image), Some(Evidence::For))
    };
    let mut images = question.game.iter().filter(|_| may_turn).flat_map(TestGame::images);
    Some(if images.any(is_kept) { Evidence::For } else { evidence })
}

/// Judges the `questions`, each with whether it is the check's own. Keeps the faults that are to be told.
fn hear<'q>(check: &Check, questions: &[(&'q Question, bool)], run: &GradingRun<'_>) -> Case<'q> {
    let mut case = Case::default();
    for &(question, is_own) in questions {
        match weigh(check, question, run, !case.has_support) {
            None => case.is_unfinished = true,
            Some(Evidence::For) => case.has_support |= is_own,
            Some(Evidence::Against(fault)) => {
                // The other games could hang too, and have nothing worse to show.
                let has_hung = fault.harm == Harm::Breakdown
                    && run.calls.ask(question).is_some_and(|it| it.has_timed_out());
                case.faults.push((question, fault));
                if has_hung {
                    break;
                }
            }
            Some(Evidence::Neither) => {}
        }
    }
    // A fair game makes the best example, as it can be shrunk.
    case.faults.sort_by_key(|(question, fault)| {
        (fault.harm, question.fair_game().is_none(), question.text.as_ref().map(String::len))
    });
    // One bug in the rules spoils many answers, but each way to mishandle input or output is its own.
    let tells_all = [Stage::Input, Stage::Output, Stage::Errors].contains(&check.stage);
    let mut told = HashSet::new();
    case.faults.retain(|(_, fault)| told.insert(fault.words.clone()));
    case.faults.truncate(1 + if tells_all { MAX_OTHERS } else { 0 });
    case
}

/// The smallest game that is found to show as bad a `fault` as `question` does.
fn smallest(
    check: &Check,
    question: &Question,
    fault: &Fault,
    run: &GradingRun<'_>,
) -> (Question, Fault) {
    let judge = |question: &Question| match weigh(check, question, run, false)? {
        Evidence::Against(found) if found.harm == fault.harm => Some(found),
        _ => None,
    };
    let hangs = |game: &TestGame| {
        let response = run.calls.play(game);
        response.is_none_or(|response| response.has_timed_out() && response.answer(game).is_empty())
    };
    let is_worth_it =
        |game: &&TestGame| !question.is_literal && (game.attempts.len() > SHORT || !hangs(game));
    let (last_run, mut hung) = (run.calls.count() + SHRINK_RUNS, 0);
    let smaller = question.fair_game().filter(is_worth_it).and_then(|game| {
        let smaller = Question::from(shrink(game, |smaller| {
            (run.calls.count() < last_run && hung < SHRINK_HANGS).then_some(())?;
            hung += usize::from(hangs(smaller));
            Some(judge(&smaller.clone().into()).is_some())
        }));
        run.calls.repeat(&smaller);
        judge(&smaller).map(|fault| (smaller, fault))
    });
    smaller.unwrap_or_else(|| (question.clone(), fault.clone()))
}
