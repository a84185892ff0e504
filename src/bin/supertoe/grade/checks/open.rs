//! The optional checks: the points that the format leaves open, as supertoe decides them.

use supertoe::Player::{self, O, X};

use crate::grade::answer::{Answer, Faults};
use crate::grade::builder::{GameBuilder, build, build_such};
use crate::grade::check::{Check, Paper, Stage, USUAL, judge_answer};
use crate::grade::evidence::{Evidence, Harm};
use crate::grade::game::{TestGame, square};
use crate::grade::mistakes;
use crate::grade::playouts::{full_game, random_game};
use crate::grade::question::{Question, questions};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

const OPTIONAL: Check = Check { is_required: false, stage: Stage::Optional, ..USUAL };

/// As [`judge_answer`], for a rule that shows only in these `parts` of an answer.
fn judge_in(
    parts: Faults,
    run: &GradingRun<'_>,
    question: &Question,
    response: &Response,
) -> Evidence {
    let is_spoiled =
        question.game.as_ref().is_some_and(|game| response.faults(game).intersects(parts));
    match judge_answer(run, question, response) {
        Evidence::For if is_spoiled => Evidence::Neither,
        evidence => evidence,
    }
}

pub const DEPTH_1: Check = Check {
    name: "depth-1",
    rule: "A game on a single board works, and its first two lines are equal.",
    topics: Topics::SHALLOWER,
    questions: |Paper { random, .. }| {
        // X wins with the seventh move, and O with the sixth.
        let game = |length| {
            random_game(random, 1, |game| {
                game.attempts.len() == length && game.expected.large.len() == 3
            })
        };
        [7, 6].map(game).map(|game| Question::from(game).with_quirk("a game of depth 1")).into()
    },
    ..OPTIONAL
};

pub const DEPTH_3: Check = Check {
    name: "depth-3",
    rule: "A game of three levels works, with a count for each level on line 3.",
    topics: Topics::DEEPER,
    questions: |Paper { random, lines: [row, column], .. }| {
        let game =
            |(winner, line)| deep_game(winner, random.shuffled(line), random.one_of(&[3, 4, 6, 7]));
        let games = [(X, *column), (O, *row)].map(game);
        games.map(|game| Question::from(game).with_quirk("a game of depth 3")).into()
    },
    ..OPTIONAL
};

/// A game of depth 3 that `winner` wins with `line` at every level. The loser plays in the `spare`
/// board, and wins none there.
fn deep_game(winner: Player, line: [u8; 3], spare: u8) -> TestGame {
    let moves = (0..27_u8).flat_map(|number| {
        let own = [9, 3, 1].map(|scale| line[usize::from(number / scale % 3)]);
        let other = [spare, number % 9, [0, 1, 3][usize::from(number / 9)]];
        if winner == X { [own, other] } else { [other, own] }
    });
    TestGame::new(moves.take(if winner == X { 53 } else { 54 }).map(|steps| square(&steps)))
}

pub const WON_ORDER: Check = Check {
    name: "won-order",
    rule: "Line 1 is in the order in which the boards were won, not that of their first marks.",
    topics: Topics::WON_ORDER,
    judge: |run, question, response| {
        judge_in(Faults::BOARDS_ORDER | Faults::BOARDS_LACKING, run, question, response)
    },
    mistakes: mistakes::of_won_order,
    questions: |Paper { random, lines: [row, column], .. }| {
        let edit = |game: &mut GameBuilder| {
            game.add_stray(game.winner);
            game.shuffle();
        };
        let tells_all_apart = |game: &TestGame| {
            let models = mistakes::of_won_order().into_iter().flat_map(|it| (it.predict)(game));
            let answers: Vec<_> = models.chain([game.expected.clone()]).collect();
            (1..answers.len()).all(|index| !answers[..index].contains(&answers[index]))
        };
        let game = |win| build_such(random, win, Topics::WON_ORDER, edit, tells_all_apart);
        questions([(X, *row), (O, *column)].map(game))
    },
    ..OPTIONAL
};

pub const DOUBLE_LINE: Check = Check {
    name: "double-line",
    rule: "A move that completes two lines at once lists both.",
    topics: Topics::DOUBLE_LINE,
    judge: |run, question, response| {
        judge_in(Faults::LACKING | Faults::STRAY, run, question, response)
    },
    questions: |Paper { random, lines: [row, _], .. }| {
        questions([false, true].map(|is_large| {
            build(random, (X, *row), Topics::DOUBLE_LINE, |game| {
                game.add_second_line(is_large);
                game.add_to_last_board(X);
                game.add_to_last_board(O);
            })
        }))
    },
    ..OPTIONAL
};

pub const NO_WINNER: Check = Check {
    name: "no-winner",
    rule: "A drawn or unfinished game gives two empty lines, then the counts.",
    topics: Topics::NO_WINNER,
    questions: |Paper { random, plain, .. }| {
        let unfinished = TestGame::new(plain[0].record.moves()[..5].to_vec());
        let drawn = random_game(random, 2, |game| game.topics == Topics::NO_WINNER);
        let full = full_game(random, |game| game.topics.contains(Topics::NO_WINNER));
        questions([unfinished, drawn, full])
    },
    judge: |run, question, response| {
        let is_exact = Answer::read_exactly(&response.stdout, 2).is_some();
        let ending = response.bad_ending().filter(|_| !run.ends_as_usual(response));
        match (judge_in(Faults::STRAY | Faults::COUNTS, run, question, response), ending) {
            (Evidence::For, _) if !is_exact && !run.has_failed(Topics::LAYOUT) => {
                Evidence::against(Harm::Blemish, "does not print the two empty lines alone")
            }
            (Evidence::For, Some(ending)) => Evidence::against(Harm::Blemish, ending),
            (evidence, _) => evidence,
        }
    },
    ..OPTIONAL
};

pub const LATE_MOVES: Check = Check {
    name: "late-moves",
    rule: "Moves after the game is decided are still played, and the boards that they win are counted. The winner stays the same.",
    topics: Topics::LATE_MOVES,
    judge: |run, question, response| judge_in(Faults::COUNTS, run, question, response),
    mistakes: mistakes::of_late_moves,
    questions: |Paper { random, lines: [row, column], .. }| {
        let mut games = Vec::new();
        for (winner, late) in [(X, O), (O, X), (X, X)] {
            let topics = Topics::LATE_MOVES;
            games.push(build(random, (winner, *row), topics, |game| game.win_board_late(late)));
            games.push(build(random, (winner, *column), topics, |game| {
                game.line_up_spare_boards();
                game.win_board(late);
                game.win_board(late);
                game.win_board_late(late);
            }));
        }
        // A move that is rejected after the end passes no turn either.
        let moves = games[0].record.moves();
        let (last, earlier) = moves.split_last().expect("the game has moves");
        games.push(TestGame::new([earlier, &[moves[0], *last, moves[0]]].concat()));
        questions(games)
    },
    ..OPTIONAL
};

pub const LETTER_CASE: Check = Check {
    name: "letter-case",
    rule: "Moves in lower case are read like those in upper case.",
    questions: |paper| {
        let question = Question::from(paper.plain[0].clone()).rewritten(str::to_lowercase);
        vec![question.with_quirk("moves in lower case")]
    },
    ..OPTIONAL
};
