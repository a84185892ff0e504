//! The checks of rejected moves and drawn boards.

use supertoe::Player::{O, X};
use supertoe::{Outcome, Position};

use super::answers::{USUAL, judge_strictly};
use crate::grade::builder::{GameBuilder, build, build_such};
use crate::grade::check::{Check, Paper, Verdict, questions};
use crate::grade::game::{LINES, Question, TestGame, square};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;

pub const OCCUPIED: Check = Check {
    name: "occupied",
    rule: "A move on a taken square is rejected: nothing changes, and the next move belongs to the same player.",
    topics: Topics::OCCUPIED,
    questions: |Paper { rng, .. }| {
        // Each win, with the player who tries a taken square, that square's owner, and how many
        // tries.
        let plans = [
            ((X, 0), O, X, 1),
            ((X, 3), X, O, 1),
            ((X, 6), X, X, 1),
            ((O, 1), O, X, 1),
            ((X, 5), O, O, 1),
            ((X, 2), O, X, 2),
        ];
        let games = plans.map(|(way, player, owner, times)| {
            build(rng, way, Topics::OCCUPIED, |builder| builder.try_taken(player, owner, times))
        });
        let blocked = build(rng, (X, 4), Topics::OCCUPIED, GameBuilder::try_blocked_line);
        questions(games.into_iter().chain([blocked]))
    },
    judge: judge_rejection,
    ..USUAL
};

pub const BOARD_WON: Check = Check {
    name: "board-won",
    rule: "A move in a small board that is already won is rejected: nothing changes, and the next move belongs to the same player.",
    topics: Topics::BOARD_WON,
    questions: |Paper { rng, .. }| {
        // Each win, with the player who tries a won board, and that board's owner.
        let plans =
            [((X, 1), O, X), ((X, 4), X, X), ((X, 7), X, O), ((X, 0), O, O), ((O, 3), X, O)];
        questions(plans.map(|(way, player, owner)| {
            build(rng, way, Topics::BOARD_WON, |builder| builder.try_won_board(player, owner))
        }))
    },
    judge: judge_rejection,
    ..USUAL
};

pub const DRAWN_BOARD: Check = Check {
    name: "drawn-board",
    rule: "A full small board without a line belongs to nobody, and the game goes on.",
    topics: Topics::DRAWN_BOARD,
    questions: |Paper { rng, .. }| {
        let plans = [((X, 0), O), ((X, 3), X), ((X, 6), O), ((O, 2), X)];
        let mut games = Vec::from(plans.map(|(way, player)| {
            build(rng, way, Topics::DRAWN_BOARD, |builder| builder.draw_board(player))
        }));
        let edit = |builder: &mut GameBuilder| {
            builder.win_board(X);
            builder.draw_board(O);
        };
        games.push(build_such(rng, (X, 1), Topics::DRAWN_BOARD, edit, tempts_with_a_drawn_board));
        questions(games)
    },
    judge: |run, question, response| match &question.game {
        Some(game) if game.topics.contains(Topics::DRAWN_BOARD) && run.seen_wins != 0 => {
            judge_strictly(run, question, response, run.failed)
        }
        _ => Verdict::Untold,
    },
    ..USUAL
};

/// Whether the game would have ended sooner if its drawn board had counted for X.
fn tempts_with_a_drawn_board(game: &TestGame) -> bool {
    let mut position = Position::from(&game.record);
    position.undo();
    let outcome = |&board: &u8| position.outcome_at(square(&[board]));
    let helps_x = |board| outcome(board).is_some_and(|outcome| outcome != Outcome::Won(O));
    LINES.iter().any(|line| line.iter().all(helps_x))
}

/// A rejected move must make no difference, whatever else the program gets wrong.
fn judge_rejection(run: &mut GradingRun<'_>, question: &Question, response: &Response) -> Verdict {
    let Some(game) = &question.game else { return Verdict::Untold };
    let verdict = judge_strictly(run, question, response, Topics::empty());
    if matches!(verdict, Verdict::Pass) {
        return verdict;
    }
    let control = game.without_rejections();
    let Some(plain) = run.ask(&control.clone().into()).map(|response| response.answer(&control))
    else {
        return Verdict::Untold;
    };
    match verdict {
        _ if plain.faults(&game.expected).contains(Topics::WIN_MISSED) => Verdict::Untold,
        _ if plain == response.answer(game) => Verdict::Pass,
        Verdict::Fail(fault) => Verdict::Fail(format!("{fault} once a move is rejected")),
        other => other,
    }
}
