//! The checks of whole games: the example, random ones and the user's own.

use supertoe::{Generator, Variant};

use crate::grade::check::{Check, Leniency, Paper, USUAL, judge_answer};
use crate::grade::evidence::{Evidence, Harm};
use crate::grade::game::TestGame;
use crate::grade::playouts;
use crate::grade::question::{Question, questions};
use crate::grade::schedule::bare_win;
use crate::grade::topics::Topics;

pub const EXAMPLE: Check = Check {
    name: "example",
    rule: "The example game, with a space after each comma, gives its three known lines.",
    leniency: Leniency::Waived,
    needs_play: false,
    questions: |_| vec![Question::example()],
    judge: |run, question, response| {
        let spaced_as_it_likes =
            run.has_failed(Topics::WHITESPACE).then(|| run.calls.play(TestGame::example()));
        let response = spaced_as_it_likes.as_ref().and_then(Option::as_deref).unwrap_or(response);
        match (judge_answer(run, question, response), run.profile.deafness) {
            (Evidence::Against(_), Some(deafness)) => {
                Evidence::against(Harm::WrongAnswer, deafness.words(response))
            }
            (evidence, _) => evidence,
        }
    },
    ..USUAL
};

/// How many moves are rejected in the games that fill the board. The last takes a game past 255.
const FULL_BOARD_REJECTIONS: [usize; 3] = [0, 30, 220];

pub const RANDOM: Check = Check {
    name: "random",
    rule: "Any game gives the three lines that the referee does.",
    questions: |Paper { random, random_games, .. }| {
        let mut generators = [0.0, 0.04].map(|noise| {
            let generator = Generator::new(Variant::FREE, 2, random.seed());
            generator.expect("the depth is in range").noise(noise)
        });
        let game = |number: usize| {
            if number % 10 == 4 {
                let game = playouts::full_game(random, TestGame::is_fair);
                let count = FULL_BOARD_REJECTIONS[number / 10 % FULL_BOARD_REJECTIONS.len()];
                playouts::with_rejections(random, &game, count)
            } else {
                playouts::next_such(&mut generators[number % 2], TestGame::is_fair)
            }
        };
        questions((0..*random_games).map(game))
    },
    judge: |run, question, response| match judge_answer(run, question, response) {
        // Where a known fault has spoiled the game, its win alone may still be found.
        Evidence::Neither => Evidence::for_if(
            question.game.as_ref().and_then(bare_win).is_some_and(|twin| run.plays_soundly(&twin)),
        ),
        evidence => evidence,
    },
    ..USUAL
};

pub const CASES: Check = Check {
    name: "cases",
    rule: "Each game of the given file gives the three lines that the referee does.",
    leniency: Leniency::Waived,
    questions: |paper| questions(paper.cases.to_vec()),
    ..USUAL
};
