//! The check that a program finds the lines, and nothing else.

use supertoe::Player::{O, X};

use crate::grade::answer::Faults;
use crate::grade::builder::{GameBuilder, ROW, build};
use crate::grade::check::{Check, Paper, Stage, USUAL};
use crate::grade::evidence::{Evidence, Harm};
use crate::grade::question::{Question, questions};
use crate::grade::response::Response;
use crate::grade::run::GradingRun;
use crate::grade::schedule::bare_win;
use crate::grade::topics::Topics;
use crate::grade::{game, mistakes};

/// Squares that hold no line, each beside a line that they leave free. They have the shapes that
/// arithmetic on the squares' numbers takes for lines: broken diagonals, rows that wrap, and steps
/// of two.
const FALSE_LINES: [(&[u8], [u8; 3]); 6] = [
    (&[1, 2, 3, 5, 6, 7], [0, 4, 8]),
    (&[0, 1, 3, 5, 7, 8], [2, 4, 6]),
    (&[1, 2, 3, 4], [6, 7, 8]),
    (&[4, 5, 6, 7], [0, 1, 2]),
    (&[0, 2, 4, 5], [6, 7, 8]),
    (&[3, 4, 6, 8], [0, 1, 2]),
];

/// Squares that hold no line. Any three squares that are no line lie within one of them.
const SHAPES: [&[u8]; 11] = [
    &[0, 1, 3, 5, 7, 8],
    &[0, 1, 4, 5, 6],
    &[0, 2, 3, 4],
    &[0, 2, 4, 5, 7],
    &[0, 2, 6, 8],
    &[0, 4, 6, 7],
    &[1, 2, 3, 5, 6, 7],
    &[1, 2, 4, 8],
    &[1, 3, 4, 6, 8],
    &[1, 4, 5, 6, 8],
    &[2, 3, 4, 7, 8],
];

pub const LINES: Check = Check {
    name: "lines",
    rule: "Three in any row, column or diagonal win, for X and for O, on a small board and on the large one. No other shape does.",
    stage: Stage::Wins,
    topics: Topics::LINES,
    needs_play: false,
    questions: |Paper { random, samples, .. }| {
        let (mut games, none) = (samples.to_vec(), Topics::empty());
        // The small boards are won with one line and the large one with another.
        for (index, winner) in (0..game::LINES.len()).zip([O, X].repeat(4)) {
            let [small, large] = [index, index + 3].map(|index| game::LINES[index % 8]);
            games.push(build(random, (winner, small), none, |game| game.move_boards_to(large)));
        }
        for winner in [X, O] {
            games.push(build(random, (winner, ROW), none, GameBuilder::fill_last_board));
            for (boards, line) in FALSE_LINES {
                games
                    .push(build(random, (winner, line), none, |game| game.add_false_lines(boards)));
            }
        }
        games.push(build(random, (X, ROW), none, GameBuilder::fill_large_board));
        for shapes in SHAPES.chunks(4) {
            games.push(build(random, (X, ROW), none, |game| {
                shapes
                    .iter()
                    .zip([O, X, O, O])
                    .for_each(|(shape, player)| game.add_shape(player, shape));
            }));
        }
        questions(games)
    },
    judge: judge_lines,
    mistakes: mistakes::of_lines,
    ..USUAL
};

fn judge_lines(run: &GradingRun<'_>, question: &Question, response: &Response) -> Evidence {
    let Some(game) = &question.game else { return Evidence::Neither };
    let faults = response.faults(game);
    if let Some(deafness) = run.profile.deafness {
        return Evidence::against(Harm::WrongAnswer, deafness.words(response));
    } else if faults.intersects(Faults::LACKING) || !run.profile.plays() && !faults.is_empty() {
        return response.blame(game, faults);
    }
    // A board that is won with a false line shows only in the counts, which are right without it.
    let is_false_win = faults.contains(Faults::TALLY)
        && bare_win(game).is_some_and(|twin| {
            twin.expected.counts == game.expected.counts
                && run.calls.play(&twin).is_some_and(|it| !it.faults(&twin).contains(Faults::TALLY))
        });
    if is_false_win {
        response.blame(game, Faults::TALLY).when("if a board has marks but no line")
    } else {
        Evidence::for_if(run.profile.plays())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_hold_every_three_squares_but_the_lines() {
        for bits in (0..512_u32).filter(|bits| bits.count_ones() == 3) {
            let steps: Vec<u8> = (0..9).filter(|step| bits >> step & 1 == 1).collect();
            let is_held = SHAPES.iter().any(|shape| steps.iter().all(|step| shape.contains(step)));
            assert_eq!(is_held, !game::LINES.iter().any(|line| steps == line), "{steps:?}");
        }
    }
}
