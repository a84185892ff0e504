//! The checks of what the three lines say, once the win is found.

use std::iter;

use supertoe::Player::{O, X};
use supertoe::Square;

use crate::grade::answer::{Answer, Faults};
use crate::grade::builder::{GameBuilder, build, build_such};
use crate::grade::check::{Check, Paper, Stage, USUAL};
use crate::grade::evidence::Evidence;
use crate::grade::game::{TestGame, board_of};
use crate::grade::mistakes;
use crate::grade::question::{Demand, Question, questions};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

/// A check of one part of the answer. These look at each other's games and those of `lines`, so that
/// a fault is named by its own check wherever it shows.
const PART: Check = Check {
    shares: |owner, question| owner.stage <= Stage::Answers && question.fair_game().is_some(),
    ..USUAL
};

/// Judges one `part` of an answer. That is possible only if the program has found the win.
fn judge_part(
    part: Faults,
    run: &GradingRun<'_>,
    question: &Question,
    response: &Response,
) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let (answer, faults) = (response.answer(game), run.new_faults(game, response));
    if faults.intersects(Faults::LACKING) || answer.is_empty() {
        return if run.findings.is_empty() {
            response.blame(game, faults)
        } else {
            Evidence::Neither
        };
    }
    if faults.intersects(part) {
        return response.blame(game, faults & part);
    }
    let has_lists = answer.large.len() > 1 && answer.small.len() > 1;
    Evidence::for_if(part == Faults::COUNTS || has_lists)
}

pub const ORDER: Check = Check {
    name: "order",
    rule: "Line 1 has the boards in the order in which they were won, and line 2 the marks in the order in which they were played.",
    stage: Stage::Answers,
    faults: Faults::ORDER,
    questions: |Paper { random, lines: [row, column], .. }| {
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
        let wins = [(X, *row), (X, *column), (O, *row), (O, *column)];
        let game = |win| build_such(random, win, Topics::empty(), GameBuilder::shuffle, is_mixed);
        questions(wins.map(game))
    },
    judge: |run, question, response| judge_part(Faults::ORDER, run, question, response),
    mistakes: mistakes::of_order,
    ..PART
};

pub const STRAY_MARKS: Check = Check {
    name: "stray-marks",
    rule: "Line 1 has only the boards of the winning line, and line 2 only the marks of the lines that won those boards.",
    stage: Stage::Lists,
    faults: Faults::STRAY,
    questions: |Paper { random, lines: [row, column], .. }| {
        let edits: [fn(&mut GameBuilder); 4] = [
            |game| game.add_stray(game.winner),
            |game| game.add_stray(game.winner.other()),
            |game| _ = game.win_board(game.winner),
            |game| _ = game.win_board(game.winner.other()),
        ];
        let plans =
            [(X, *row), (O, *column)].into_iter().flat_map(|win| edits.map(|edit| (win, edit)));
        questions(plans.map(|(win, edit)| build(random, win, Topics::empty(), edit)))
    },
    judge: |run, question, response| judge_part(Faults::STRAY, run, question, response),
    mistakes: mistakes::of_strays,
    ..PART
};

pub const COUNTS: Check = Check {
    name: "counts",
    rule: "Line 3 has X's wins, then O's, each as the large boards won, a dot, and all the small boards won.",
    stage: Stage::Answers,
    faults: Faults::COUNTS,
    questions: |Paper { random, lines: [row, column], .. }| {
        // Each win, with how many more boards the winner and the loser take.
        let plans = [
            ((X, *row), 0, 0),
            ((O, *column), 0, 0),
            ((X, *column), 1, 2),
            ((O, *row), 1, 1),
            ((X, *row), 0, 3),
            ((X, *column), 2, 0),
            ((O, *column), 2, 4),
        ];
        let mut all = questions(plans.map(|(win @ (winner, _), own, others)| {
            let players = iter::repeat_n(winner, own).chain(iter::repeat_n(winner.other(), others));
            build(random, win, Topics::empty(), |game| {
                players.clone().for_each(|player| _ = game.win_board(player));
            })
        }));
        for (winner, is_large) in [(X, false), (X, true), (O, false), (O, true)] {
            let edit = |game: &mut GameBuilder| game.add_second_line(is_large);
            let game = build(random, (winner, *row), Topics::DOUBLE_LINE, edit);
            all.push(Question::from(game).demanding(Demand::Counts));
        }
        all
    },
    shares: |owner, question| {
        let is_plain = |game: &TestGame| !game.topics.intersects(Topics::FEATURES);
        let is_open = question.demand == Demand::NoCrash && question.quirk.is_none();
        (PART.shares)(owner, question) || is_open && question.game.as_ref().is_some_and(is_plain)
    },
    judge: |run, question, response| {
        let Some(game) = &question.game else { return Evidence::Neither };
        let answer = response.answer(game);
        // Without a winner a program may say what it likes, but any count that it gives must be right.
        let has_counts = answer.counts.iter().any(|count| count.contains('.'));
        match question.demand {
            Demand::Answer => judge_part(Faults::COUNTS, run, question, response),
            _ if answer.counts == game.expected.counts => Evidence::For,
            _ if run.has_failed(Topics::LINES) => Evidence::Neither,
            Demand::NoCrash if !has_counts => Evidence::Neither,
            _ => response.blame(game, Faults::COUNTS),
        }
    },
    mistakes: mistakes::of_counts,
    ..PART
};
