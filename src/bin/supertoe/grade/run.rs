//! One program's run through the exam: each call of the program, and what is known of it so far.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::game::{Question, TestGame, Wins};
use super::response::Response;
use super::topics::Topics;
use crate::system::jobs;
use crate::system::process::{Ending, Launcher, Output, Program};
use crate::system::terminal::Progress;

/// After this many timeouts in a row, the program is asked no more.
const MAX_TIMEOUTS: usize = 3;

/// How programs are run.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub launcher: &'a Launcher,
    pub timeout: Duration,
    /// The most programs that run at once.
    pub jobs: usize,
    pub progress: &'a Progress,
}

/// The calls of a program, by their argument. Some are made `ahead`, to use several cores, but only
/// those that a check has `asked` for count. So the grade does not depend on the number of cores.
#[derive(Default)]
struct Calls {
    ahead: HashMap<Option<String>, Output>,
    asked: HashMap<Option<String>, Rc<Response>>,
    timeouts_in_a_row: usize,
    is_interrupted: bool,
}

pub struct GradingRun<'a> {
    pub program: Program,
    pub conditions: &'a Conditions<'a>,
    /// What the program gets between moves.
    pub joint: &'static str,
    /// The topics of the checks that it has failed.
    pub failed: Topics,
    /// The texts of the questions that it has failed a check on.
    pub blamed: HashSet<Option<String>>,
    /// The ways to win a board that it is known to see.
    pub seen_wins: Wins,
    calls: RefCell<Calls>,
}

impl<'a> GradingRun<'a> {
    /// Makes the first call, to see that the program starts.
    pub fn start(program: Program, conditions: &'a Conditions<'a>) -> io::Result<Self> {
        let first = Question::from(TestGame::example()).text;
        let output = conditions.launcher.run(&program, first.as_deref(), conditions.timeout)?;
        let calls =
            RefCell::new(Calls { ahead: HashMap::from([(first, output)]), ..Calls::default() });
        let (failed, blamed) = Default::default();
        Ok(Self { program, conditions, joint: ",", failed, blamed, seen_wins: 0, calls })
    }

    pub fn argument(&self, question: &Question) -> Option<String> {
        let joint = if question.is_literal { "," } else { self.joint };
        question.text.as_ref().map(|text| text.replace(',', joint))
    }

    /// The program's response, or `None` if it can't be asked any more.
    pub fn ask(&self, question: &Question) -> Option<Rc<Response>> {
        let argument = self.argument(question);
        let known = self.calls.borrow().asked.get(&argument).cloned();
        if known.is_some() || self.is_over() {
            return known;
        }
        let calls = &mut *self.calls.borrow_mut();
        let Conditions { launcher, timeout, .. } = *self.conditions;
        let run = || launcher.run(&self.program, argument.as_deref(), timeout).ok();
        let output = calls.ahead.remove(&argument).or_else(run)?;
        calls.timeouts_in_a_row =
            if output.ending == Ending::TimedOut { calls.timeouts_in_a_row + 1 } else { 0 };
        calls.is_interrupted |= output.ending == Ending::Interrupted;
        Some(Rc::clone(calls.asked.entry(argument).or_insert(Rc::new(Response::new(output)))))
    }

    /// What was wrong with the end of `response`. An ending that the program also has after
    /// answering the example is left out, since this question did not cause it.
    pub fn unusual_ending(&self, response: &Response) -> Option<String> {
        let example = TestGame::example();
        let usual =
            self.ask(&example.clone().into()).filter(|usual| !usual.answer(&example).is_empty());
        response
            .bad_ending()
            .filter(|ending| usual.and_then(|usual| usual.bad_ending()).as_ref() != Some(ending))
    }

    /// Whether `question` has been asked, so that asking it again costs nothing.
    pub fn has_asked(&self, question: &Question) -> bool {
        self.calls.borrow().asked.contains_key(&self.argument(question))
    }

    /// Calls the program for `questions` in parallel before they are asked. It stops at the first
    /// timeout.
    pub fn run_ahead<'q>(&self, questions: impl Iterator<Item = &'q Question>) {
        let (Conditions { launcher, timeout, jobs: threads, .. }, program) =
            (*self.conditions, &self.program);
        if threads == 1 || self.is_over() {
            return;
        }
        let mut arguments: Vec<_> =
            questions.filter(|q| !self.has_asked(q)).map(|q| self.argument(q)).collect();
        let ahead = &mut self.calls.borrow_mut().ahead;
        arguments.retain(|argument| !ahead.contains_key(argument));
        let is_stuck = AtomicBool::new(false);
        let outputs = jobs::map(&arguments, threads, |argument| {
            let run = || launcher.run(program, argument.as_deref(), timeout).ok();
            let output = (!is_stuck.load(Ordering::Relaxed)).then(run)??;
            is_stuck.fetch_or(!matches!(output.ending, Ending::Exited(_)), Ordering::Relaxed);
            Some(output)
        });
        let calls = arguments.into_iter().zip(outputs);
        ahead.extend(calls.filter_map(|(argument, output)| Some((argument, output?))));
    }

    /// How many calls have been asked for.
    pub fn call_count(&self) -> usize {
        self.calls.borrow().asked.len()
    }

    pub fn is_interrupted(&self) -> bool {
        self.calls.borrow().is_interrupted
    }

    /// Whether the program is asked no more.
    pub fn is_over(&self) -> bool {
        self.is_interrupted() || self.calls.borrow().timeouts_in_a_row >= MAX_TIMEOUTS
    }

    /// Whether `game` has something that the program is known to get wrong, or a line that it may
    /// miss.
    pub fn is_spoiled(&self, game: &TestGame) -> bool {
        game.topics.intersects(self.failed & Topics::FEATURES)
            || self.failed.contains(Topics::LINES) && game.wins & !self.seen_wins != 0
    }
}
