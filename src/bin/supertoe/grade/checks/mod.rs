//! The one list of checks.

mod answers;
mod manners;
mod open;
mod rules;

use super::draft::Rng;
use super::game::{Game, Question};
use super::sitting::{Response, Sitting};
use super::topics::Topics;

/// The checks in the order in which they are reported.
pub const LIST: &[Check] = &[
    answers::EXAMPLE,
    manners::LAYOUT,
    manners::EXIT,
    answers::LINES,
    answers::ORDER,
    answers::STRAY_MARKS,
    answers::COUNTS,
    rules::OCCUPIED,
    rules::BOARD_WON,
    rules::DRAWN_BOARD,
    manners::WHITESPACE,
    manners::MALFORMED,
    answers::RANDOM,
    answers::CASES,
    open::DEPTH_1,
    open::DEPTH_3,
    open::WON_ORDER,
    open::DOUBLE_LINE,
    open::NO_WINNER,
    open::LATE_MOVES,
    open::LETTER_CASE,
    manners::ERROR_EXIT,
];

#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent, and named where they are set"
)]
pub struct Check {
    pub name: &'static str,
    /// The rule, in one sentence.
    pub rule: &'static str,
    pub is_required: bool,
    /// What later checks must allow for if this one fails.
    pub(super) topics: Topics,
    pub(super) stage: Stage,
    pub(super) scope: Scope,
    /// Whether it also looks at games that an earlier failure may spoil.
    pub(super) takes_spoiled: bool,
    /// Whether it is skipped if any game can't be told. Otherwise one pass is enough.
    pub(super) needs_all: bool,
    pub(super) shrinks: bool,
    pub(super) questions: fn(&mut Paper) -> Vec<Question>,
    pub(super) judge: fn(&mut Sitting<'_>, &Question, &Response) -> Verdict,
}

impl Check {
    /// What most checks have.
    const USUAL: Self = Self {
        name: "",
        rule: "",
        is_required: true,
        topics: Topics::empty(),
        stage: Stage::Rules,
        scope: Scope::Own,
        takes_spoiled: false,
        needs_all: false,
        shrinks: true,
        questions: |_| Vec::new(),
        judge: answers::judge_all,
    };
}

/// When a check is taken. Each stage allows for the failures of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Wins,
    Lists,
    Answers,
    Rules,
    Games,
    Manners,
    Errors,
    Optional,
}

/// Which games a check looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Own,
    /// The user's, where those that touch an open point count only in a strict exam.
    Cases,
    /// Its own, and those of the other checks with this scope, none of which has a rejected move or
    /// a drawn board.
    Plain,
    /// Its own, and all the fair games that were asked before it.
    Asked,
    /// The same, less those that have failed a check. So no wrong answer goes unreported.
    Unblamed,
}

/// What a check makes of one response.
pub enum Verdict {
    Pass,
    /// With the rest of a sentence that starts with "It".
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
    pub cases: Vec<Game>,
}

fn questions(games: impl IntoIterator<Item = Game>) -> Vec<Question> {
    games.into_iter().map(Question::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Exam;

    #[test]
    fn required_games_are_fair_and_short_for_any_seed() {
        for seed in 0..20 {
            let exam = Exam::new(seed, 30, Vec::new(), false);
            assert!(
                exam.sections.iter().map(|(_, questions)| questions.len()).sum::<usize>() <= 140
            );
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
