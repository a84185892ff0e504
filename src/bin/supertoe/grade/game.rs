//! A game for a program to judge, with the referee's answer and what the game tests.

use std::array;
use std::sync::LazyLock;

use supertoe::{Outcome, Player, Position, Reason, Record, Square, Variant};

use super::answer::Answer;
use super::topics::Topics;

/// A board's rows, columns and diagonals, as the numbers of their squares.
pub const LINES: [[u8; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A board's squares in reading order.
pub const STEPS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const EXAMPLE: &str = "NW.CC,NC.CC,NW.NW,NE.CC,NW.SE,CE.CC,CW.CC,SE.CC,CW.NW,CC.CC,CW.SE,CC.NW,\
                      CC.SE,CE.NW,SW.CC,CE.SE,SW.NW,SE.SE,SW.SE";

/// The square that `steps` lead to.
pub fn square(steps: &[u8]) -> Square {
    Square::nested(steps).expect("the steps are those of a nested board")
}

/// The step to the outermost board's square that holds `square`.
pub fn board_of(square: Square) -> u8 {
    square.steps().next().unwrap_or_default()
}

/// The empty board of `depth`, by the rules that programs are graded on.
pub fn empty_board(depth: usize) -> Position {
    Position::new(Variant::FREE, depth).expect("the depth is that of a nested square")
}

/// A move of a game, and who tries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub player: Player,
    pub square: Square,
    pub is_rejected: bool,
}

#[derive(Clone, Debug)]
pub struct TestGame {
    pub record: Record,
    pub attempts: Vec<Attempt>,
    pub expected: Answer,
    pub topics: Topics,
}

impl TestGame {
    /// The game of `moves`, which are nested squares of one depth.
    pub fn new(moves: impl IntoIterator<Item = Square>) -> Self {
        let record = Record::new(Variant::FREE, moves).expect("the moves have one depth");
        let expected = Answer::of(&supertoe::judge(&record));
        let mut game = Self { record, attempts: Vec::new(), expected, topics: Topics::empty() };
        game.study();
        game
    }

    pub fn example() -> &'static Self {
        static GAME: LazyLock<TestGame> =
            LazyLock::new(|| TestGame::new(EXAMPLE.split(',').flat_map(str::parse)));
        &GAME
    }

    /// The names of its moves.
    pub fn names(&self) -> Vec<String> {
        self.record.moves().iter().map(Square::to_string).collect()
    }

    /// Whether every fair reading of the format gives this game the same answer.
    pub fn is_fair(&self) -> bool {
        !self.topics.intersects(Topics::OPEN)
    }

    /// The same game without its rejected moves.
    pub fn without_rejections(&self) -> Self {
        Self::new(self.attempts.iter().filter(|attempt| !attempt.is_rejected).map(|a| a.square))
    }

    /// The same game on a board that is turned or mirrored, in each of the seven ways.
    pub fn images(&self) -> impl Iterator<Item = Self> {
        (1..8).map(|way| {
            let image = |step: u8| {
                let (row, column) =
                    if way & 4 == 0 { (step / 3, step % 3) } else { (step % 3, step / 3) };
                let flip = |index, bit: u8| if way & bit == 0 { index } else { 2 - index };
                3 * flip(row, 1) + flip(column, 2)
            };
            let moves = self.record.moves().iter();
            Self::new(moves.map(|next| square(&next.steps().map(image).collect::<Vec<_>>())))
        })
    }

    /// Whether `attempt` makes one of the marks of line 2.
    pub fn is_winning(&self, attempt: &Attempt) -> bool {
        !attempt.is_rejected && self.expected.small.contains(&attempt.square)
    }

    /// Replays the game to find its topics.
    fn study(&mut self) {
        let mut position = empty_board(self.record.depth());
        for next in self.record.moves().to_vec() {
            self.topics.set(Topics::LATE_MOVES, position.outcome().is_some());
            let (player, board) = (position.turn(), board_of(next));
            let is_won = matches!(position.outcome_at(square(&[board])), Some(Outcome::Won(_)));
            let result = position.play(next);
            self.attempts.push(Attempt { player, square: next, is_rejected: result.is_err() });
            if result == Err(Reason::Occupied) {
                self.topics |= Topics::OCCUPIED;
            }
            if result.is_err() && is_won {
                self.topics |= Topics::BOARD_WON;
            }
        }
        self.topics.set(Topics::NO_WINNER, self.expected.large.is_empty());
        self.study_board(&position, position.outcome(), &[]);
        if position.depth() == 2 {
            for board in 0..9 {
                self.study_board(&position, position.outcome_at(square(&[board])), &[board]);
            }
            self.topics.set(Topics::WON_ORDER, self.has_other_orders());
        } else {
            self.topics |= if position.depth() < 2 { Topics::SHALLOWER } else { Topics::DEEPER };
        }
    }

    /// Notes how the board that `path` leads to was decided.
    fn study_board(&mut self, position: &Position, outcome: Option<Outcome>, path: &[u8]) {
        let squares: [_; 9] = array::from_fn(|step| square(&[path, &[step as u8]].concat()));
        match outcome {
            Some(Outcome::Won(_)) => {
                let winning = squares.iter().filter(|&&square| position.is_winning(square));
                if winning.count() > LINES[0].len() {
                    self.topics |= Topics::DOUBLE_LINE;
                }
            }
            Some(Outcome::Drawn) if !path.is_empty() => self.topics |= Topics::DRAWN_BOARD,
            _ => {}
        }
    }

    /// Whether line 1 would change if its boards were ordered by their first move, and not by when
    /// they were won. That could be anyone's first move there, the winner's, or the first of the
    /// winning line.
    fn has_other_orders(&self) -> bool {
        let large = &self.expected.large;
        let is_winning = |attempt: &Attempt| self.is_winning(attempt);
        let winner = self.attempts.iter().find(|attempt| is_winning(attempt)).map(|a| a.player);
        let readings: [&dyn Fn(&Attempt) -> bool; 4] = [
            &|_| true,
            &|attempt| Some(attempt.player) == winner,
            &|attempt| Some(attempt.player) == winner && !attempt.is_rejected,
            &is_winning,
        ];
        readings.iter().any(|counts| {
            let first =
                |board| self.attempts.iter().position(|a| counts(a) && board_of(a.square) == board);
            !large.iter().map(|&board| first(board_of(board))).is_sorted()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn topics(edit: impl Fn(&str) -> String) -> Topics {
        TestGame::new(edit(EXAMPLE).split(',').flat_map(str::parse)).topics
    }

    #[test]
    fn a_game_has_the_topics_that_it_touches() {
        assert_eq!(topics(str::to_owned), Topics::empty());
        assert_eq!(topics(|game| format!("NW.CC,{game}")), Topics::OCCUPIED);
        assert_eq!(topics(|game| game.replace("CW.CC", "NW.NE,CW.CC")), Topics::BOARD_WON);
        assert_eq!(topics(|game| format!("{game},SC.SC")), Topics::LATE_MOVES);
        assert_eq!(topics(|game| game.replace(",SW.SE", "")), Topics::NO_WINNER);
        assert_eq!(topics(|game| game.replace("NC.CC", "SW.NE")), Topics::WON_ORDER);
        assert_eq!(
            topics(|_| "NC,CC,NE,CE,CW,SC,SW,SE,NW".into()),
            Topics::SHALLOWER | Topics::DOUBLE_LINE
        );
    }
}
