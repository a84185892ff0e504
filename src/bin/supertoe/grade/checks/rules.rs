//! The checks of rejected moves and drawn boards.

use supertoe::Player::{self, O, X};
use supertoe::{Outcome, Position};

use crate::grade::builder::{GameBuilder, Win, build};
use crate::grade::check::{Check, Paper, Stage, USUAL};
use crate::grade::evidence::Evidence;
use crate::grade::game::{Attempt, TestGame, board_of, square};
use crate::grade::question::{Question, questions};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::topics::Topics;
use crate::grade::{mistakes, schedule};

/// A win, and what else its game has.
type Plan = (Win, fn(&mut GameBuilder));

fn games(paper: &mut Paper<'_>, topics: Topics, plans: &[Plan]) -> Vec<Question> {
    questions(plans.iter().map(|&(win, edit)| build(&mut paper.random, win, topics, edit)))
}

pub const OCCUPIED: Check = Check {
    name: "occupied",
    rule: "A move on a taken square is rejected: nothing changes, and the next move belongs to the same player.",
    stage: Stage::Squares,
    topics: Topics::OCCUPIED,
    questions: |paper| {
        let [row, column] = paper.lines;
        let in_open_boards: &[Plan] = &[
            // The first move that can be rejected, and the last.
            ((X, row), |game| game.try_again(O, 1, 1, 1)),
            ((X, column), |game| game.try_again(O, 8, 8, 1)),
            // Line 2 changes if the try is taken for the time of the mark.
            ((X, row), |game| game.try_again(X, 7, 8, 1)),
            ((O, column), |game| game.try_again(O, 1, 2, 1)),
            ((O, row), |game| game.try_again(X, 4, 4, 1)),
            ((X, column), |game| game.try_again(O, 4, 5, 2)),
            ((X, row), |game| game.try_again(X, 4, 4, 3)),
            ((X, column), |game| game.try_losers_square(X)),
            ((X, row), |game| game.try_losers_square(O)),
            ((X, column), GameBuilder::try_blocked_line),
            ((O, row), GameBuilder::try_first_square),
        ];
        let in_won_boards: &[Plan] = &[
            ((X, row), |game| game.try_again(X, 3, 8, 1)),
            ((X, column), |game| game.try_again(O, 1, 3, 1)),
        ];
        let in_drawn_boards: &[Plan] = &[
            ((X, row), |game| game.try_drawn_board(X)),
            ((X, column), |game| game.try_drawn_board(O)),
        ];
        let groups = [
            (Topics::empty(), in_open_boards),
            (Topics::BOARD_WON, in_won_boards),
            (Topics::DRAWN_BOARD, in_drawn_boards),
        ];
        groups.map(|(more, plans)| games(paper, Topics::OCCUPIED | more, plans)).concat()
    },
    judge: judge_rejection,
    mistakes: mistakes::of_taken_squares,
    ..USUAL
};

pub const BOARD_WON: Check = Check {
    name: "board-won",
    rule: "A move in a small board that is already won is rejected: nothing changes, and the next move belongs to the same player.",
    stage: Stage::Boards,
    topics: Topics::BOARD_WON,
    questions: |paper| {
        let [row, column] = paper.lines;
        let plans: &[Plan] = &[
            // The first move that can be rejected, and the last, which could change line 1.
            ((X, row), |game| game.try_won_board(O, 3, 1)),
            ((X, column), |game| game.try_won_board(X, 8, 1)),
            ((O, row), |game| game.try_won_board(O, 6, 1)),
            ((X, column), |game| game.try_won_board(O, 3, 2)),
            ((X, row), |game| game.try_won_board(X, 4, 3)),
            ((X, row), GameBuilder::try_two_in_won_board),
            ((X, column), |game| game.try_losers_board(X)),
            ((X, row), |game| game.try_losers_board(O)),
            ((O, column), |game| game.try_losers_board(X)),
            ((X, row), |game| game.try_line_in_won_board(O)),
            ((X, column), |game| game.try_line_in_won_board(X)),
        ];
        games(paper, Topics::BOARD_WON, plans)
    },
    judge: judge_rejection,
    mistakes: mistakes::of_won_boards,
    ..USUAL
};

pub const DRAWN_BOARD: Check = Check {
    name: "drawn-board",
    rule: "A full small board without a line belongs to nobody, and the game goes on.",
    stage: Stage::Boards,
    topics: Topics::DRAWN_BOARD,
    questions: |paper| {
        let [row, column] = paper.lines;
        let plans: &[Plan] = &[
            ((X, row), |game| game.draw_board(O)),
            ((X, column), |game| game.draw_board(X)),
            // These would end sooner if drawn boards counted for someone.
            ((X, row), |game| in_a_line(game, &[X, X], &[X])),
            ((X, column), |game| in_a_line(game, &[O, O], &[O])),
            ((X, column), |game| in_a_line(game, &[X, X], &[O])),
            ((X, row), |game| in_a_line(game, &[], &[O, X, O])),
            ((O, row), |game| in_a_line(game, &[O, O], &[X])),
            ((O, column), |game| in_a_line(game, &[X, X], &[O])),
        ];
        games(paper, Topics::DRAWN_BOARD, plans)
    },
    judge: judge_draw,
    mistakes: mistakes::of_drawn_boards,
    ..USUAL
};

/// Makes a line of three boards: one that each of the `winners` wins, and one that each of the
/// `fillers` fills for a draw.
fn in_a_line(game: &mut GameBuilder, winners: &[Player], fillers: &[Player]) {
    game.line_up_spare_boards();
    for &player in winners {
        game.win_board(player);
    }
    for &player in fillers {
        game.draw_board(player);
    }
}

/// A rejected move must make no difference, whatever else the program gets wrong.
fn judge_rejection(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    judge_by_twin(run, game, response, || Some(game.without_rejections()))
        .when("when a move has to be rejected")
}

/// A full board must make no more difference than one with an empty square.
fn judge_draw(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let position = Position::from(&game.record);
    let fills_for_draw = |attempt: &Attempt| {
        let board = board_of(attempt.square);
        position.outcome_at(square(&[board])) == Some(Outcome::Drawn)
            && game.attempts.iter().rfind(|other| board_of(other.square) == board) == Some(attempt)
    };
    judge_by_twin(run, game, response, || schedule::without(game, fills_for_draw))
        .when("once a board is drawn")
}

/// A wrong answer to `game` is blamed on the rule only if the program does better on its `twin`, which
/// has the same answer and lacks only what the rule is about.
fn judge_by_twin(
    run: &GradingRun<'_>,
    game: &TestGame,
    response: &Response,
    twin: impl Fn() -> Option<TestGame>,
) -> Evidence {
    if run.is_sound(game, response) {
        return Evidence::For;
    }
    let does_better = twin()
        .filter(|twin| twin.expected == game.expected)
        .is_some_and(|twin| run.plays_soundly(&twin));
    match run.new_faults(game, response) {
        faults if does_better && !faults.is_empty() => response.blame(game, faults),
        _ => Evidence::Neither,
    }
}
