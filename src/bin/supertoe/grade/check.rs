//! What a check of the exam is made of, and what most checks have in common.

use super::answer::Faults;
use super::evidence::Evidence;
use super::game::TestGame;
use super::mistakes::Mistake;
use super::question::Question;
use super::random::Random;
use super::response::Response;
use super::run::{Finding, GradingRun};
use super::topics::Topics;

pub struct Check {
    pub name: &'static str,
    /// The rule, in one sentence.
    pub rule: &'static str,
    pub is_required: bool,
    pub stage: Stage,
    /// What it tests. If it fails, later checks leave out the games that have these topics.
    pub topics: Topics,
    /// The differences in an answer that it names. If it fails, later checks overlook them.
    pub faults: Faults,
    pub leniency: Leniency,
    /// Whether it leaves out the games in which another fault leads to a wrong answer.
    pub can_be_spoiled: bool,
    /// Whether it is only for programs that play the game.
    pub needs_play: bool,
    /// Its own questions, which are the evidence for a pass.
    pub questions: fn(&mut Paper<'_>) -> Vec<Question>,
    /// Whether it also looks for its fault in this question of another check.
    pub shares: fn(&Check, &Question) -> bool,
    /// Weighs the response to a question.
    pub judge: fn(&GradingRun<'_>, &Question, &Response) -> Evidence,
    /// The known mistakes that can explain its failure.
    pub mistakes: fn() -> Vec<Mistake>,
}

impl Check {
    /// What later checks allow for if this one fails.
    pub fn finding(&self) -> Finding {
        Finding { check: self.name, topics: self.topics, faults: self.faults, max_moves: None }
    }

    /// Whether its failure can account for a wrong answer in another check.
    pub fn can_excuse(&self) -> bool {
        self.is_required && self.leniency == Leniency::All
    }
}

/// What a check has unless it says otherwise.
pub const USUAL: Check = Check {
    name: "",
    rule: "",
    is_required: true,
    stage: Stage::Games,
    topics: Topics::empty(),
    faults: Faults::empty(),
    leniency: Leniency::All,
    can_be_spoiled: true,
    needs_play: true,
    questions: |_| Vec::new(),
    shares: |_, _| false,
    judge: judge_answer,
    mistakes: Vec::new,
};

/// Finds any fault of the answer that no other check has named. A fault in finding lines can lead to
/// any wrong answer, so once that is known, a wrong answer shows nothing.
pub fn judge_answer(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let is_refused = question.quirk.is_some() && response.answer(game).is_empty();
    match run.new_faults(game, response) {
        faults if faults.is_empty() => {
            Evidence::for_if(response.faults(game).is_empty() || run.is_sound(game, response))
        }
        _ if run.has_failed(Topics::LINES) && !is_refused => Evidence::Neither,
        faults => response.blame(game, faults),
    }
}

/// When a check is taken. Each stage allows for the failures of those before it, so this is also the
/// order in which to mend them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Wins,
    Lists,
    Answers,
    Boards,
    Squares,
    Input,
    Games,
    Output,
    Errors,
    Optional,
}

/// Which failures of other checks a check allows for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leniency {
    All,
    /// Only those of the rules that the course waives.
    Waived,
}

/// What a check's questions are made from.
pub struct Paper<'a> {
    pub random: Random,
    /// The games that tell whether a program plays, and which lines it sees.
    pub samples: &'a [TestGame],
    /// Two rows or columns that the program sees, to win games with.
    pub lines: [[u8; 3]; 2],
    /// A game for each of those with nothing but its win, for the checks that are not about rules.
    pub plain: &'a [TestGame; 2],
    pub random_games: usize,
    pub cases: &'a [TestGame],
}
