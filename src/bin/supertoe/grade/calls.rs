//! The runs of one program. Each question is asked once, and again to confirm a failure.
//!
//! Runs are made in parallel until one of them turns out to differ from a run on its own, as it does
//! for a program with a scratch file. From then on they are made one at a time.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::game::TestGame;
use super::question::Question;
use super::response::Response;
use super::submission::{Candidate, Mishap};
use crate::system::jobs;
use crate::system::process::{Ending, Launcher, Output};

/// After this many runs in a row have used all their time, the program is asked no more.
const MAX_TIMEOUTS: usize = 3;

/// Once a program has hung, its time limit is this factor times its slowest output, plus the margin.
const HURRIED_FACTOR: u32 = 4;
const HURRIED_MARGIN: Duration = Duration::from_millis(100);

/// How programs are run.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub launcher: &'a Launcher,
    pub timeout: Duration,
    /// The most runs at once.
    pub jobs: usize,
}

/// How far a response can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    /// It is not the plain right answer, and other runs may have disturbed it.
    Doubtful,
    Once,
    Repeated,
}

#[derive(Default)]
struct History {
    responses: HashMap<Option<String>, (Rc<Response>, Trust)>,
    /// The longest that any output has taken to come.
    slowest: Option<Duration>,
    has_hung: bool,
    timeouts_in_a_row: usize,
    /// Why a run could not be started.
    error: Option<io::Error>,
}

pub struct Calls<'a> {
    pub candidate: Candidate,
    conditions: Conditions<'a>,
    /// What the program gets between moves.
    separator: Cell<&'static str>,
    history: RefCell<History>,
    is_disturbed: Cell<bool>,
    varies: Cell<bool>,
}

impl<'a> Calls<'a> {
    /// Fails if the program can't be started for the example.
    pub fn start(candidate: Candidate, conditions: Conditions<'a>) -> Result<Self, Mishap> {
        let calls = Self {
            candidate,
            conditions,
            separator: Cell::new(","),
            history: RefCell::default(),
            is_disturbed: Cell::default(),
            varies: Cell::default(),
        };
        calls.ask(&Question::example());
        let error = calls.history.borrow_mut().error.take();
        match error {
            Some(error) => Err(calls.candidate.mishap(&error)),
            None => Ok(calls),
        }
    }

    pub fn use_separator(&self, separator: &'static str) {
        self.separator.set(separator);
    }

    pub fn argument(&self, question: &Question) -> Option<String> {
        let separator = if question.is_literal { "," } else { self.separator.get() };
        question.text.as_ref().map(|text| text.replace(',', separator))
    }

    /// The program's response, or `None` if it can't be asked any more.
    pub fn ask(&self, question: &Question) -> Option<Rc<Response>> {
        let known = self.known(question).map(|(response, _)| response);
        known.or_else(|| self.run_alone(question, self.limit(), Trust::Once))
    }

    /// The response to `game`, written in the usual way.
    pub fn play(&self, game: &TestGame) -> Option<Rc<Response>> {
        self.ask(&game.clone().into())
    }

    /// Runs the program for `questions` in parallel, so that their responses are at hand. It stops at
    /// the first run that uses all its time.
    pub fn ask_ahead<'q>(&self, questions: impl IntoIterator<Item = &'q Question>) {
        let Conditions { launcher, timeout, jobs: threads } = self.conditions;
        if threads == 1 || self.is_disturbed() || self.is_over() {
            return;
        }
        let mut seen = HashSet::new();
        let new = questions.into_iter().filter(|question| self.known(question).is_none());
        let mut new: Vec<_> = new.map(|question| (question, self.argument(question))).collect();
        new.retain(|(_, argument)| seen.insert(argument.clone()));

        let program = &self.candidate.program;
        let limit = self.limit();
        let is_stuck = AtomicBool::new(false);
        let outputs = jobs::map(&new, threads, |(_, argument)| {
            let may_run = !is_stuck.load(Ordering::Relaxed) && !launcher.interrupt().is_set();
            let output =
                may_run.then(|| launcher.run(program, argument.as_deref(), limit))?.ok()?;
            let has_hung = output.ending == Ending::TimedOut && limit == timeout;
            is_stuck.fetch_or(has_hung, Ordering::Relaxed);
            Some(output)
        });
        for ((question, argument), output) in new.into_iter().zip(outputs) {
            let Some(response) = output.map(|output| self.read(&output)) else { continue };
            let is_right = question.game.as_ref().is_some_and(|game| {
                response.faults(game).is_empty() && response.bad_ending().is_none()
            });
            let trust = if is_right { Trust::Once } else { Trust::Doubtful };
            self.history.borrow_mut().responses.insert(argument, (response, trust));
        }
    }

    /// Puts `question` again, with nothing else running and all the time allowed, unless that has been
    /// done. Returns whether it has a new response now, which takes the place of the old one.
    pub fn repeat(&self, question: &Question) -> bool {
        let Some((old, trust)) = self.known(question).filter(|known| known.1 != Trust::Repeated)
        else {
            return false;
        };
        let Some(new) = self.run_alone(question, self.conditions.timeout, Trust::Repeated) else {
            return false;
        };
        let game = question.game.as_ref().unwrap_or(TestGame::example());
        let answers_differ = old.answer(game) != new.answer(game);
        if trust == Trust::Doubtful && (answers_differ || !old.ends_like(&new)) {
            self.is_disturbed.set(true);
            let responses = &mut self.history.borrow_mut().responses;
            responses.retain(|_, (_, trust)| *trust != Trust::Doubtful);
            responses.insert(self.argument(question), (new, Trust::Once));
        } else if answers_differ && !old.has_timed_out() && !new.has_timed_out() {
            self.varies.set(true);
        }
        true
    }

    fn known(&self, question: &Question) -> Option<(Rc<Response>, Trust)> {
        self.history.borrow().responses.get(&self.argument(question)).cloned()
    }

    fn run_alone(
        &self,
        question: &Question,
        limit: Duration,
        trust: Trust,
    ) -> Option<Rc<Response>> {
        if self.is_over() {
            return None;
        }
        let argument = self.argument(question);
        let output =
            self.conditions.launcher.run(&self.candidate.program, argument.as_deref(), limit);
        let output = output.map_err(|error| self.history.borrow_mut().error = Some(error)).ok()?;
        let response = self.read(&output);
        let history = &mut *self.history.borrow_mut();
        if !response.has_timed_out() {
            history.timeouts_in_a_row = 0;
        } else if limit == self.conditions.timeout && trust != Trust::Repeated {
            history.timeouts_in_a_row += 1;
        }
        history.responses.insert(argument, (Rc::clone(&response), trust));
        Some(response)
    }

    /// Notes how long `output` took, and gives its response.
    fn read(&self, output: &Output) -> Rc<Response> {
        let history = &mut *self.history.borrow_mut();
        history.slowest = history.slowest.max(output.last_heard);
        history.has_hung |= output.ending == Ending::TimedOut;
        Rc::new(self.candidate.response(output))
    }

    /// The time for a run. It is shorter once the program has hung, so that one which hangs on many
    /// games, or after each answer, can still take the whole exam.
    fn limit(&self) -> Duration {
        let history = self.history.borrow();
        let timeout = self.conditions.timeout;
        let slowest = history.slowest.filter(|_| history.has_hung);
        slowest.map_or(timeout, |slowest| timeout.min(HURRIED_FACTOR * slowest + HURRIED_MARGIN))
    }

    /// How many questions have been put.
    pub fn count(&self) -> usize {
        self.history.borrow().responses.len()
    }

    /// Whether runs in parallel have disturbed each other.
    pub fn is_disturbed(&self) -> bool {
        self.is_disturbed.get()
    }

    /// Whether two runs, each on its own, have given two answers to one question.
    pub fn varies(&self) -> bool {
        self.varies.get()
    }

    fn is_over(&self) -> bool {
        self.conditions.launcher.interrupt().is_set()
            || self.history.borrow().timeouts_in_a_row >= MAX_TIMEOUTS
    }

    /// Why a question has got no response.
    pub fn excuse(&self) -> String {
        match &self.history.borrow().error {
            Some(error) => format!("the program could not be started again: {error}"),
            None => "the program took too long".into(),
        }
    }
}
