//! One program at its exam: its runs, and what is known of it so far.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::answer::Answer;
use super::game::{Game, Question, Wins};
use super::topics::Topics;
use super::{Conditions, crash, parallel};
use crate::process::{Ending, Output, Program};

/// After this many timeouts in a row, the program is asked no more.
const MAX_TIMEOUTS: usize = 3;

/// What a program made of a question.
#[derive(Debug)]
pub struct Response {
    pub stdout: String,
    pub stderr: String,
    pub is_utf16: bool,
    pub ending: Ending,
}

impl Response {
    fn new(Output { stdout, stderr, ending }: Output) -> Self {
        let ((stdout, is_utf16), (stderr, _)) = (decode(&stdout), decode(&stderr));
        Self { stdout, stderr, is_utf16, ending }
    }

    /// The answer in its output. A run that was cut short has none, unless it is the right one.
    pub fn answer(&self, game: &Game) -> Answer {
        let answer = Answer::find(&self.stdout, &game.expected, game.record.moves());
        if self.ending == Ending::TimedOut && answer != game.expected {
            Answer::default()
        } else {
            answer
        }
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if crash::is_crash(status))
            || [&self.stdout, &self.stderr].iter().any(|output| crash::has_stack_trace(output))
    }

    /// What was wrong with its end, if it was not a plain exit with 0.
    pub fn bad_ending(&self) -> Option<String> {
        let Ending::Exited(status) = self.ending else {
            return Some("does not end in time".into());
        };
        let how = crash::describe(status);
        match (self.has_crashed(), status.success()) {
            (true, true) => Some("prints a stack trace".into()),
            (true, false) => Some(format!("crashes ({how})")),
            (false, false) => Some(format!("ends with {how}")),
            (false, true) => None,
        }
    }
}

/// Output as text without a byte-order mark, and whether it was UTF-16.
fn decode(bytes: &[u8]) -> (String, bool) {
    let encoding = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => encoding_rs::UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    (encoding.decode(bytes).0.into_owned(), encoding != encoding_rs::UTF_8)
}

/// The runs of a program. Only those that are asked for count, so it makes no difference to the
/// result which others were made ahead of time.
#[derive(Default)]
struct Runs {
    ahead: HashMap<Option<String>, Output>,
    asked: HashMap<Option<String>, Rc<Response>>,
    timeouts_in_a_row: usize,
    is_interrupted: bool,
}

pub struct Sitting<'a> {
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
    runs: RefCell<Runs>,
}

impl<'a> Sitting<'a> {
    /// Makes the first run, to see that the program starts.
    pub fn start(program: Program, conditions: &'a Conditions<'a>) -> io::Result<Self> {
        let first = Question::from(Game::readme()).text;
        let output = conditions.launcher.run(&program, first.as_deref(), conditions.timeout)?;
        let runs =
            RefCell::new(Runs { ahead: HashMap::from([(first, output)]), ..Runs::default() });
        let (failed, blamed) = Default::default();
        Ok(Self { program, conditions, joint: ",", failed, blamed, seen_wins: 0, runs })
    }

    pub fn argument(&self, question: &Question) -> Option<String> {
        let joint = if question.is_literal { "," } else { self.joint };
        question.text.as_ref().map(|text| text.replace(',', joint))
    }

    /// The program's response, or `None` if it can't be asked any more.
    pub fn ask(&self, question: &Question) -> Option<Rc<Response>> {
        let argument = self.argument(question);
        let known = self.runs.borrow().asked.get(&argument).cloned();
        if known.is_some() || self.is_over() {
            return known;
        }
        let runs = &mut *self.runs.borrow_mut();
        let Conditions { launcher, timeout, .. } = *self.conditions;
        let run = || launcher.run(&self.program, argument.as_deref(), timeout).ok();
        let output = runs.ahead.remove(&argument).or_else(run)?;
        runs.timeouts_in_a_row =
            if output.ending == Ending::TimedOut { runs.timeouts_in_a_row + 1 } else { 0 };
        runs.is_interrupted |= output.ending == Ending::Interrupted;
        Some(Rc::clone(runs.asked.entry(argument).or_insert(Rc::new(Response::new(output)))))
    }

    /// The bad ending of `response`, unless the program ends that way even after it has answered
    /// the example. Then it says nothing about the question at hand.
    pub fn unusual_ending(&self, response: &Response) -> Option<String> {
        let example = Game::readme();
        let usual =
            self.ask(&example.clone().into()).filter(|usual| !usual.answer(&example).is_empty());
        response
            .bad_ending()
            .filter(|ending| usual.and_then(|usual| usual.bad_ending()).as_ref() != Some(ending))
    }

    /// Whether `question` has been asked, so that asking it again costs nothing.
    pub fn has_asked(&self, question: &Question) -> bool {
        self.runs.borrow().asked.contains_key(&self.argument(question))
    }

    /// Runs `questions` side by side before they are asked, up to the first that does not end.
    pub fn run_ahead<'q>(&self, questions: impl Iterator<Item = &'q Question>) {
        let (Conditions { launcher, timeout, jobs, .. }, program) =
            (*self.conditions, &self.program);
        if jobs == 1 || self.is_over() {
            return;
        }
        let mut arguments: Vec<_> =
            questions.filter(|q| !self.has_asked(q)).map(|q| self.argument(q)).collect();
        let ahead = &mut self.runs.borrow_mut().ahead;
        arguments.retain(|argument| !ahead.contains_key(argument));
        let is_stuck = AtomicBool::new(false);
        let outputs = parallel::map(&arguments, jobs, |argument| {
            let run = || launcher.run(program, argument.as_deref(), timeout).ok();
            let output = (!is_stuck.load(Ordering::Relaxed)).then(run)??;
            is_stuck.fetch_or(!matches!(output.ending, Ending::Exited(_)), Ordering::Relaxed);
            Some(output)
        });
        ahead.extend(
            arguments
                .into_iter()
                .zip(outputs)
                .filter_map(|(argument, output)| Some((argument, output?))),
        );
    }

    /// How many runs have been asked for.
    pub fn run_count(&self) -> usize {
        self.runs.borrow().asked.len()
    }

    pub fn is_interrupted(&self) -> bool {
        self.runs.borrow().is_interrupted
    }

    /// Whether the program is asked no more.
    pub fn is_over(&self) -> bool {
        self.is_interrupted() || self.runs.borrow().timeouts_in_a_row >= MAX_TIMEOUTS
    }

    /// Whether `game` has something that the program is already known to get wrong, or may.
    pub fn is_spoiled(&self, game: &Game) -> bool {
        game.topics.intersects(self.failed & Topics::FEATURES)
            || self.failed.contains(Topics::LINES) && game.wins & !self.seen_wins != 0
    }
}
