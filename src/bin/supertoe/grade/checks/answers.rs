//! The checks of what the three lines say.

use std::iter;

use supertoe::Player::{O, X};
use supertoe::{Generator, Square, Variant};

use crate::grade::answer::Answer;
use crate::grade::builder::{GameBuilder, build, build_such, plain};
use crate::grade::check::{Check, Paper, Scope, Stage, Verdict, questions};
use crate::grade::game::{Question, TestGame, WITH_NINTH_MARK, board_of};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

/// What a check has unless it says otherwise.
pub const USUAL: Check = Check {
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
    judge: judge_all,
};

pub const EXAMPLE: Check = Check {
    name: "example",
    rule: "The example game gives its three known lines.",
    stage: Stage::Wins,
    shrinks: false,
    questions: |_| questions([TestGame::example()]),
    judge: |_, question, response| judge(question, response, Topics::all(), Topics::empty()),
    ..USUAL
};

pub const LINES: Check = Check {
    name: "lines",
    rule: "Three in any row, column or diagonal win, for X and for O, on a small board and on the large one.",
    topics: Topics::LINES.union(Topics::LACKING),
    stage: Stage::Wins,
    questions: |Paper { rng, .. }| {
        let ways = [X, O].into_iter().flat_map(|winner| (0..8).map(move |line| (winner, line)));
        let mut games: Vec<_> = ways.map(|way| plain(rng, way)).collect();
        let is_full = |game: &TestGame| game.wins == WITH_NINTH_MARK | 1;
        games.push(build_such(rng, (X, 0), Topics::empty(), GameBuilder::fill_last_board, is_full));
        questions(games)
    },
    judge: |run, question, response| {
        let verdict =
            judge(question, response, Topics::WIN_MISSED | Topics::LACKING, Topics::all());
        let Some(game) = &question.game else { return verdict };
        let faults = response.answer(game).faults(&game.expected);
        if faults.contains(Topics::WIN_MISSED) {
            return verdict;
        }
        run.seen_wins |= game.wins;
        // The program saw the win, so its wrong marks are a matter for `stray-marks`.
        if faults.contains(Topics::STRAY) { Verdict::Pass } else { verdict }
    },
    ..USUAL
};

pub const ORDER: Check = Check {
    name: "order",
    rule: "Line 1 has the boards in the order in which they were won, and line 2 the marks in the order in which they were played.",
    topics: Topics::ORDER,
    stage: Stage::Answers,
    scope: Scope::Plain,
    questions: |Paper { rng, .. }| {
        let is_mixed = |game: &TestGame| {
            let Answer { large, small, .. } = &game.expected;
            let in_reading_order = |squares: &mut dyn Iterator<Item = &Square>| {
                squares.map(|&s| board_of(s)).is_sorted()
            };
            small.chunk_by(|left, right| board_of(*left) == board_of(*right)).count() > 4
                && !in_reading_order(&mut large.iter())
                && !in_reading_order(&mut large.iter().rev())
                && !large.iter().map(Square::to_string).is_sorted()
        };
        let ways = [(X, 0), (X, 4), (O, 6), (X, 7)];
        questions(
            ways.map(|way| build_such(rng, way, Topics::empty(), GameBuilder::shuffle, is_mixed)),
        )
    },
    judge: |run, question, response| judge_part(Topics::ORDER, run, question, response),
    ..USUAL
};

pub const STRAY_MARKS: Check = Check {
    name: "stray-marks",
    rule: "Line 1 has only the boards of the winning line, and line 2 only the marks of the lines that won those boards.",
    topics: Topics::STRAY.union(Topics::LACKING),
    stage: Stage::Lists,
    scope: Scope::Plain,
    questions: |Paper { rng, .. }| {
        let edits: [fn(&mut GameBuilder); 4] = [
            |builder| builder.add_stray(builder.winner),
            |builder| builder.add_stray(builder.winner.other()),
            |builder| _ = builder.win_board(builder.winner),
            |builder| _ = builder.win_board(builder.winner.other()),
        ];
        let ways = [(X, 1), (X, 3), (X, 6), (X, 2), (O, 5), (O, 7), (O, 0), (O, 4)];
        let games = ways.into_iter().zip(edits.iter().cycle());
        questions(games.map(|(way, edit)| build(rng, way, Topics::empty(), edit)))
    },
    judge: |_, question, response| judge(question, response, Topics::STRAY, Topics::all()),
    ..USUAL
};

pub const COUNTS: Check = Check {
    name: "counts",
    rule: "Line 3 has X's wins, then O's, each as the large boards won, a dot, and all the small boards won.",
    topics: Topics::COUNTS,
    stage: Stage::Answers,
    scope: Scope::Plain,
    questions: |Paper { rng, .. }| {
        // Each win, with how many more boards the winner and the loser take beside the winning
        // line.
        let plans = [
            ((X, 0), 0, 0),
            ((O, 3), 0, 0),
            ((X, 5), 1, 2),
            ((O, 1), 1, 1),
            ((X, 7), 0, 3),
            ((X, 2), 2, 0),
        ];
        questions(plans.map(|(way @ (winner, _), own, others)| {
            let players = iter::repeat_n(winner, own).chain(iter::repeat_n(winner.other(), others));
            let edit = |builder: &mut GameBuilder| {
                players.clone().for_each(|player| _ = builder.win_board(player));
            };
            build(rng, way, Topics::empty(), edit)
        }))
    },
    judge: |run, question, response| judge_part(Topics::COUNTS, run, question, response),
    ..USUAL
};

pub const RANDOM: Check = Check {
    name: "random",
    rule: "Any game gives the three lines that the referee does.",
    stage: Stage::Games,
    scope: Scope::Unblamed,
    needs_all: true,
    questions: |paper| {
        let generator =
            Generator::new(Variant::FREE, 2, paper.seed).expect("the depth is in range");
        let mut generators = [generator.clone(), generator.noise(0.04)];
        let game = |number: usize| loop {
            let game = TestGame::new(generators[number % 2].next_game().moves().to_vec());
            if game.is_fair() {
                break game;
            }
        };
        questions((0..paper.random).map(game))
    },
    ..USUAL
};

pub const CASES: Check = Check {
    name: "cases",
    rule: "Each game of the given file gives the three lines that the referee does.",
    stage: Stage::Games,
    scope: Scope::Cases,
    takes_spoiled: true,
    needs_all: true,
    questions: |paper| questions(std::mem::take(&mut paper.cases)),
    judge: |run, question, response| judge_strictly(run, question, response, Topics::empty()),
    ..USUAL
};

/// Judges every part of an answer that the program is not already known to get wrong.
fn judge_all(run: &mut GradingRun<'_>, question: &Question, response: &Response) -> Verdict {
    judge(question, response, !run.failed, Topics::empty())
}

/// Judges one `part` of an answer. That is possible only if the program has seen the win.
fn judge_part(
    part: Topics,
    run: &GradingRun<'_>,
    question: &Question,
    response: &Response,
) -> Verdict {
    match judge(question, response, Topics::WIN_MISSED, Topics::all()) {
        Verdict::Pass => judge(question, response, part, Topics::all()),
        _ if run.failed.intersects(Topics::LINES | Topics::STRAY) || part == Topics::ORDER => {
            Verdict::Untold
        }
        _ => judge(question, response, part, Topics::empty()),
    }
}

/// Fails an answer with any fault but the `excused` ones. Unlike in [`judge`], no answer fails too.
pub fn judge_strictly(
    run: &GradingRun<'_>,
    question: &Question,
    response: &Response,
    excused: Topics,
) -> Verdict {
    if question.game.as_ref().is_some_and(|game| response.answer(game).is_empty()) {
        return Verdict::Fail(run.unusual_ending(response).unwrap_or("gives no answer".into()));
    }
    judge(question, response, !excused, Topics::empty())
}

/// Fails an answer that has one of the `wanted` faults, and passes one that has only `harmless`
/// ones. Any other answer gets no verdict, and nor does a call that ends badly without an answer.
pub fn judge(
    question: &Question,
    response: &Response,
    wanted: Topics,
    harmless: Topics,
) -> Verdict {
    let Some(game) = &question.game else { return Verdict::Untold };
    let answer = response.answer(game);
    let faults = answer.faults(&game.expected);
    if answer.is_empty() && response.bad_ending().is_some() {
        Verdict::Untold
    } else if faults.intersects(wanted) {
        Verdict::Fail(describe(&answer, &game.expected, faults & wanted))
    } else if harmless.contains(faults) && !faults.contains(Topics::WIN_MISSED) {
        Verdict::Pass
    } else {
        Verdict::Untold
    }
}

fn describe(answer: &Answer, right: &Answer, faults: Topics) -> String {
    let lines = match (answer.large == right.large, answer.small == right.small) {
        (false, true) => "line 1",
        (true, false) => "line 2",
        _ => "lines 1 and 2",
    };
    if answer.is_empty() {
        "prints no answer; is it reading the game from its argument?".into()
    } else if faults.contains(Topics::WIN_MISSED) {
        let is_silent = answer.large.is_empty() && answer.small.is_empty();
        if is_silent { "finds no winner" } else { "finds another win" }.into()
    } else if faults.contains(Topics::STRAY) {
        format!("lists squares on {lines} that are no part of the win")
    } else if faults.contains(Topics::LACKING) {
        format!("leaves part of the win out of {lines}")
    } else if faults.contains(Topics::ORDER) {
        format!("has {lines} out of order")
    } else if answer.counts.is_empty() {
        "prints no counts".into()
    } else {
        let [got, right] = [answer, right].map(|answer| answer.counts.join(", "));
        format!("counts {got} where it should count {right}")
    }
}
