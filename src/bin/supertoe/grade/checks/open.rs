//! The optional checks: the points that the format leaves open, as supertoe decides them.

use supertoe::Player::{O, X};
use supertoe::{Generator, Player, Variant};

use super::answers::{USUAL, judge_strictly};
use crate::grade::answer::Answer;
use crate::grade::builder::{GameBuilder, build, plain};
use crate::grade::check::{Check, Paper, Stage, Verdict, questions};
use crate::grade::game::{LINES, Question, TestGame, square};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

const OPTIONAL: Check = Check { is_required: false, stage: Stage::Optional, judge, ..USUAL };

fn judge(run: &mut GradingRun<'_>, question: &Question, response: &Response) -> Verdict {
    if run.seen_wins == 0 {
        return Verdict::Untold;
    }
    judge_strictly(run, question, response, run.failed)
}

pub const DEPTH_1: Check = Check {
    name: "depth-1",
    rule: "A game on a single board works, and its first two lines are equal.",
    questions: |_| {
        let games: [&[u8]; 2] = [&[4, 0, 1, 2, 7], &[0, 4, 1, 2, 8, 6]];
        questions(games.map(|steps| TestGame::new(steps.iter().map(|&step| square(&[step])))))
    },
    ..OPTIONAL
};

pub const DEPTH_3: Check = Check {
    name: "depth-3",
    rule: "A game of three levels works, with a count for each level on line 3.",
    questions: |_| questions([deep_game(X, LINES[3]), deep_game(O, LINES[0])]),
    ..OPTIONAL
};

/// A game of depth 3 that `winner` wins with `line` at every level.
fn deep_game(winner: Player, line: [u8; 3]) -> TestGame {
    let moves = (0..27_u8).flat_map(|number| {
        let own = [9, 3, 1].map(|scale| line[usize::from(number / scale % 3)]);
        // The loser plays in the last board, and wins none there.
        let other = [8, number % 9, [0, 1, 3][usize::from(number / 9)]];
        if winner == X { [own, other] } else { [other, own] }
    });
    TestGame::new(moves.take(if winner == X { 53 } else { 54 }).map(|steps| square(&steps)))
}

pub const WON_ORDER: Check = Check {
    name: "won-order",
    rule: "Line 1 is in the order in which the boards were won, not that of their first marks.",
    topics: Topics::WON_ORDER,
    questions: |Paper { rng, .. }| {
        let game = |way| build(rng, way, Topics::WON_ORDER, GameBuilder::shuffle);
        questions([(X, 0), (O, 4)].map(game))
    },
    ..OPTIONAL
};

pub const DOUBLE_LINE: Check = Check {
    name: "double-line",
    rule: "A move that completes two lines at once lists both.",
    topics: Topics::DOUBLE_LINE,
    questions: |Paper { rng, .. }| {
        questions([false, true].map(|is_large| {
            build(rng, (X, 0), Topics::DOUBLE_LINE, |builder| builder.add_second_line(is_large))
        }))
    },
    ..OPTIONAL
};

pub const NO_WINNER: Check = Check {
    name: "no-winner",
    rule: "A drawn or unfinished game gives two empty lines, then the counts.",
    questions: |Paper { rng, seed, .. }| {
        let won = plain(rng, (X, 0));
        let mut generator = Generator::new(Variant::FREE, 2, *seed).expect("the depth is in range");
        let drawn = loop {
            let game = TestGame::new(generator.next_game().moves().to_vec());
            if game.topics == Topics::NO_WINNER {
                break game;
            }
        };
        questions([TestGame::new(won.record.moves()[..5].to_vec()), drawn])
    },
    judge: |run, question, response| match (judge(run, question, response), response.bad_ending()) {
        (Verdict::Pass, _)
            if !run.failed.contains(Topics::LAYOUT)
                && Answer::read_exactly(&response.stdout, 2).is_none() =>
        {
            Verdict::Fail("prints something else in place of the two empty lines".into())
        }
        (Verdict::Pass, Some(ending)) if !run.failed.contains(Topics::EXIT) => {
            Verdict::Fail(ending)
        }
        (verdict, _) => verdict,
    },
    ..OPTIONAL
};

pub const LATE_MOVES: Check = Check {
    name: "late-moves",
    rule: "Moves after the game is decided are still played, and the boards that they win are counted.",
    topics: Topics::LATE_MOVES,
    questions: |Paper { rng, .. }| {
        let edit = |builder: &mut GameBuilder| builder.win_board_late(builder.winner.other());
        questions([(X, 0), (O, 5)].map(|way| build(rng, way, Topics::LATE_MOVES, edit)))
    },
    ..OPTIONAL
};

pub const LETTER_CASE: Check = Check {
    name: "letter-case",
    rule: "Moves in lower case are read like those in upper case.",
    shrinks: false,
    questions: |Paper { rng, .. }| {
        let mut question = Question::from(plain(rng, (X, 0)));
        question.text = question.text.map(|text| text.to_lowercase());
        vec![question]
    },
    ..OPTIONAL
};
