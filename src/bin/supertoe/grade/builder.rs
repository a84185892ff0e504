//! Builds games that test one rule, and as little else as they can.

use supertoe::Player;

use super::game::{self, Attempt, LINES, STEPS, TestGame};
use super::random::Random;
use super::schedule::schedule;
use super::topics::Topics;

/// How many suitable games are made, of which the shortest is taken.
const TRIES: usize = 6;

/// Ways to draw a board: the squares of the player who has five of them.
const DRAWN: [[u8; 5]; 6] = [
    [0, 2, 3, 7, 8],
    [0, 1, 5, 6, 8],
    [1, 2, 3, 6, 8],
    [0, 2, 5, 6, 7],
    [1, 3, 4, 6, 8],
    [0, 2, 4, 5, 7],
];

/// Three squares that are no line.
const DECOYS: [[u8; 3]; 6] = [[0, 5, 7], [2, 3, 7], [1, 5, 6], [1, 3, 8], [0, 2, 7], [1, 6, 8]];

/// The two lines that games are won with, unless lines are what they test or the program misses one.
pub const ROW: [u8; 3] = LINES[0];
pub const COLUMN: [u8; 3] = LINES[5];

/// The winner of a game, and the squares of the winning line in the order of play.
pub type Win = (Player, [u8; 3]);

/// Collects the moves that a game must have. It starts with the nine that win, board by board, and
/// every board is won with the same line.
pub struct GameBuilder {
    random: Random,
    pub winner: Player,
    line: [u8; 3],
    moves: Vec<Attempt>,
    /// The boards that are not in use. The last is the next to be used.
    spare: Vec<u8>,
}

/// A short game with the `win` and the moves that `edit` adds, which has exactly these `topics`.
pub fn build(
    random: &mut Random,
    win: Win,
    topics: Topics,
    edit: impl Fn(&mut GameBuilder),
) -> TestGame {
    build_such(random, win, topics, edit, |_| true)
}

/// As [`build`], for a game that must also be `suitable`.
pub fn build_such(
    random: &mut Random,
    (winner, line): Win,
    topics: Topics,
    edit: impl Fn(&mut GameBuilder),
    suitable: impl Fn(&TestGame) -> bool,
) -> TestGame {
    let attempt = || {
        let squares = line.iter().flat_map(|&board| line.map(|step| [board, step]));
        let moves = squares.map(|steps| mark(winner, steps)).collect();
        let boards = random.shuffled(STEPS);
        let spare = boards.into_iter().filter(|board| !line.contains(board)).collect();
        let mut builder = GameBuilder { random: random.fork(), winner, line, moves, spare };
        edit(&mut builder);
        schedule(&builder.moves, boards).filter(|game| game.topics == topics && suitable(game))
    };
    let games = std::iter::repeat_with(attempt).flatten().take(TRIES);
    games.min_by_key(|game| game.attempts.len()).expect("there is a try")
}

fn mark(player: Player, steps: [u8; 2]) -> Attempt {
    Attempt { player, square: game::square(&steps), is_rejected: false }
}

fn rejected(player: Player, steps: [u8; 2]) -> Attempt {
    Attempt { is_rejected: true, ..mark(player, steps) }
}

impl GameBuilder {
    fn off_line(&mut self) -> u8 {
        let steps: Vec<_> = (0..9).filter(|step| !self.line.contains(step)).collect();
        self.random.one_of(&steps)
    }

    /// A line that does not cross the winning one, which is a row or a column.
    fn parallel_line(&self) -> [u8; 3] {
        let is_apart = |other: &[u8; 3]| !other.iter().any(|step| self.line.contains(step));
        LINES.into_iter().find(is_apart).expect("only diagonals cross every line")
    }

    fn spare_board(&mut self) -> u8 {
        self.spare.pop().expect("a game uses at most six spare boards")
    }

    /// Adds a move anywhere before the last.
    fn add(&mut self, attempt: Attempt) {
        let index = self.random.below(self.moves.len());
        self.moves.insert(index, attempt);
    }

    /// Puts the moves in any order.
    pub fn shuffle(&mut self) {
        self.random.shuffled(&mut self.moves);
    }

    /// Makes the next three boards that are won or drawn form a line.
    pub fn line_up_spare_boards(&mut self) {
        self.spare = self.parallel_line().into();
    }

    /// Has `player` win a board off the winning line, and returns it.
    pub fn win_board(&mut self, player: Player) -> u8 {
        let board = self.spare_board();
        self.line.into_iter().for_each(|step| self.add(mark(player, [board, step])));
        board
    }

    /// Has `player` win a board with a move that comes after the game's end.
    pub fn win_board_late(&mut self, player: Player) {
        let (board, [first, second, third]) = (self.spare_board(), self.line);
        self.add(mark(player, [board, first]));
        self.add(mark(player, [board, second]));
        self.moves.push(mark(player, [board, third]));
    }

    /// Gives the loser these `boards`, which hold no line, and the winner the same shape in one of
    /// them.
    pub fn add_false_lines(&mut self, boards: &[u8]) {
        self.spare = boards.into();
        while !self.spare.is_empty() {
            self.win_board(self.winner.other());
        }
        self.moves.splice(..0, boards.iter().map(|&step| mark(self.winner, [boards[0], step])));
    }

    /// Gives `player` these `steps` of a board off the winning line. They hold no line.
    pub fn add_shape(&mut self, player: Player, steps: &[u8]) {
        let board = self.spare_board();
        for &step in steps {
            self.add(mark(player, [board, step]));
        }
    }

    /// Gives the winner three marks of a spare board that are no line, in the midst of the winning
    /// ones. A program can't then list the win without looking for lines.
    pub fn add_decoy(&mut self) {
        let (board, shape) = (self.spare_board(), self.random.one_of(&DECOYS));
        self.moves.splice(4..4, shape.map(|step| mark(self.winner, [board, step])));
    }

    /// Moves the winning boards to `line`. The marks within them stay as they are.
    pub fn move_boards_to(&mut self, line: [u8; 3]) {
        let squares = line.iter().flat_map(|&board| self.line.map(|step| [board, step]));
        self.moves = squares.map(|steps| mark(self.winner, steps)).collect();
    }

    /// Fills a board without a line. `player` gets five of its squares, the last among them.
    pub fn draw_board(&mut self, player: Player) {
        let (board, five) = (self.spare_board(), self.random.one_of(&DRAWN));
        let last = self.random.one_of(&five);
        for step in STEPS.into_iter().filter(|&step| step != last) {
            let owner = if five.contains(&step) { player } else { player.other() };
            self.add(mark(owner, [board, step]));
        }
        self.moves.insert(self.moves.len() - 1, mark(player, [board, last]));
    }

    /// Gives `player` a mark in one of the winning boards, off its line.
    pub fn add_stray(&mut self, player: Player) {
        let steps = [self.random.one_of(&self.line), self.off_line()];
        self.add(mark(player, steps));
    }

    /// Gives `player` a mark in the last winning board, off its line.
    pub fn add_to_last_board(&mut self, player: Player) {
        let steps = [self.line[2], self.off_line()];
        self.add(mark(player, steps));
    }

    /// Fills the last winning board before its line is complete.
    pub fn fill_last_board(&mut self) {
        let line = self.line;
        for step in (0..9).filter(|step| !line.contains(step)) {
            let player = self.random.one_of(&[Player::X, Player::O]);
            self.add(mark(player, [line[2], step]));
        }
    }

    /// Has the players win the six other boards, three each, before the last move.
    pub fn fill_large_board(&mut self) {
        [Player::X, Player::O].repeat(3).into_iter().for_each(|player| _ = self.win_board(player));
    }

    /// Makes the last move complete a second line: in its own board, or if `is_large` in the game.
    pub fn add_second_line(&mut self, is_large: bool) {
        let line @ [.., last] = self.line;
        let others: Vec<_> =
            LINES.into_iter().filter(|other| *other != line && other.contains(&last)).collect();
        for step in self.random.one_of(&others).into_iter().filter(|&step| step != last) {
            let squares =
                if is_large { line.map(|inner| [step, inner]).into() } else { vec![[last, step]] };
            for steps in squares {
                self.add(mark(self.winner, steps));
            }
        }
    }

    /// Has `player` try the square of the winning move with this `number`, so many `times` in a
    /// row, once the winner has made `after` moves. The first move has the number 1.
    pub fn try_again(&mut self, player: Player, number: usize, after: usize, times: usize) {
        let attempt = Attempt { player, is_rejected: true, ..self.moves[number - 1] };
        self.moves.splice(after..after, vec![attempt; times]);
    }

    /// Has `player` try a square that the loser has, in an open board.
    pub fn try_losers_square(&mut self, player: Player) {
        let steps = [self.spare_board(), self.off_line()];
        self.add(mark(self.winner.other(), steps));
        self.add(rejected(player, steps));
    }

    /// Starts with the winner trying the loser's first square. A program that passes the turn gives the
    /// loser the game, which one that skips the next move does not.
    pub fn try_first_square(&mut self) {
        let steps = [self.spare_board(), self.off_line()];
        self.moves.splice(..0, [mark(self.winner.other(), steps), rejected(self.winner, steps)]);
    }

    /// Has `player` try a square of a drawn board.
    pub fn try_drawn_board(&mut self, player: Player) {
        let steps = [self.spare[self.spare.len() - 1], self.random.one_of(&STEPS)];
        self.draw_board(player);
        self.moves.insert(self.moves.len() - 1, rejected(player, steps));
    }

    /// Starts with the loser trying to complete a line that the winner has blocked. A program that
    /// plays the move gives the loser a board, which one that only passes the turn does not.
    pub fn try_blocked_line(&mut self) {
        let (board, [first, second, third], loser) =
            (self.spare_board(), self.line, self.winner.other());
        let [a, b] = [first, second].map(|step| mark(loser, [board, step]));
        let block = mark(self.winner, [board, third]);
        self.moves.splice(..0, [a, b, block, rejected(loser, [board, third])]);
    }

    /// Has `player` try an empty square of the first winning board, so many `times` in a row, once
    /// the winner has made `after` moves.
    pub fn try_won_board(&mut self, player: Player, after: usize, times: usize) {
        let attempt = rejected(player, [self.line[0], self.off_line()]);
        self.moves.splice(after..after, vec![attempt; times]);
    }

    /// Has the loser try two empty squares of the first winning board. A program that plays both still
    /// finds the win, which one that stops at the first does not.
    pub fn try_two_in_won_board(&mut self) {
        let [first, second, _] = self.parallel_line().map(|step| [self.line[0], step]);
        self.moves.splice(3..3, [first, second].map(|steps| rejected(self.winner.other(), steps)));
    }

    /// Has `player` try an empty square of a board that the loser has won.
    pub fn try_losers_board(&mut self, player: Player) {
        let steps = [self.win_board(self.winner.other()), self.off_line()];
        self.add(rejected(player, steps));
    }

    /// Has `player` try to complete another line in the first winning board, once that is won.
    pub fn try_line_in_won_board(&mut self, player: Player) {
        let [first, second, third] = self.parallel_line().map(|step| [self.line[0], step]);
        self.moves.insert(3, rejected(player, third));
        self.moves.splice(..0, [mark(player, first), mark(player, second)]);
    }
}
