//! Builds games that test one rule, and as little else as they can.

use rand_pcg::rand_core::{Rng as _, SeedableRng};
use supertoe::Player;

use super::game::{self, Attempt, LINES, TestGame};
use super::schedule::schedule;
use super::topics::Topics;

/// How many suitable games are made, of which the shortest is taken.
const TRIES: usize = 6;

/// The squares of a drawn board that go to the player who has five of them.
const DRAWN: [u8; 5] = [0, 2, 3, 7, 8];

pub type Rng = rand_pcg::Pcg64Mcg;

/// Collects the moves that a game must have. It starts with the nine that win, board by board.
///
/// Every board is won with the same line, so a program that misses one line spoils few games.
pub struct GameBuilder {
    rng: Rng,
    pub winner: Player,
    line: [u8; 3],
    moves: Vec<Attempt>,
    /// The boards that are not in use.
    spare: Vec<u8>,
}

/// The winner of a game, and the number of its winning line among the [`LINES`].
type Win = (Player, usize);

/// A short game with nothing in it but the `win`.
pub fn plain(rng: &mut Rng, win: Win) -> TestGame {
    build(rng, win, Topics::empty(), |_| {})
}

/// A short game with the `win` and the moves that `edit` adds, which has exactly these `topics`.
pub fn build(rng: &mut Rng, win: Win, topics: Topics, edit: impl Fn(&mut GameBuilder)) -> TestGame {
    build_such(rng, win, topics, edit, |_| true)
}

/// As [`build`], for a game that must also be `suitable`.
pub fn build_such(
    rng: &mut Rng,
    (winner, line): Win,
    topics: Topics,
    edit: impl Fn(&mut GameBuilder),
    suitable: impl Fn(&TestGame) -> bool,
) -> TestGame {
    let line = LINES[line];
    let mut attempt = || {
        let squares = line.iter().flat_map(|&board| line.map(|step| [board, step]));
        let moves = squares.map(|steps| mark(winner, steps)).collect();
        let spare = (0..9).filter(|board| !line.contains(board)).collect();
        let mut builder = GameBuilder { rng: Rng::from_rng(rng), winner, line, moves, spare };
        edit(&mut builder);
        schedule(&builder.moves).filter(|game| game.topics == topics && suitable(game))
    };
    let games = std::iter::repeat_with(&mut attempt).flatten().take(TRIES);
    games.min_by_key(|game| game.attempts.len()).expect("there is a try")
}

fn mark(player: Player, steps: [u8; 2]) -> Attempt {
    Attempt { player, square: game::square(&steps), is_rejected: false }
}

impl GameBuilder {
    fn below(&mut self, bound: usize) -> usize {
        (self.rng.next_u64() % bound as u64) as usize
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn off_line(&mut self) -> u8 {
        let steps: Vec<_> = (0..9).filter(|step| !self.line.contains(step)).collect();
        self.one_of(&steps)
    }

    fn spare_board(&mut self) -> u8 {
        let index = self.below(self.spare.len());
        self.spare.swap_remove(index)
    }

    /// Adds a move anywhere before the last.
    fn add(&mut self, attempt: Attempt) {
        let index = self.below(self.moves.len());
        self.moves.insert(index, attempt);
    }

    /// Puts the moves in any order.
    pub fn shuffle(&mut self) {
        for index in 1..self.moves.len() {
            let other = self.below(index + 1);
            self.moves.swap(index, other);
        }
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

    /// Fills a board without a line. `player` gets five of its squares.
    pub fn draw_board(&mut self, player: Player) {
        let board = self.spare_board();
        for step in 0..9 {
            let owner = if DRAWN.contains(&step) { player } else { player.other() };
            self.add(mark(owner, [board, step]));
        }
    }

    /// Gives `player` a mark in one of the winning boards, off its line.
    pub fn add_stray(&mut self, player: Player) {
        let steps = [self.one_of(&self.line.clone()), self.off_line()];
        self.add(mark(player, steps));
    }

    /// Fills the last winning board before its line is complete.
    pub fn fill_last_board(&mut self) {
        let line = self.line;
        for step in (0..9).filter(|step| !line.contains(step)) {
            let player = self.one_of(&[Player::X, Player::O]);
            self.add(mark(player, [line[2], step]));
        }
    }

    /// Makes the last move complete a second line: in its own board, or if `is_large` in the game.
    pub fn add_second_line(&mut self, is_large: bool) {
        let line @ [.., last] = self.line;
        let others: Vec<_> =
            LINES.into_iter().filter(|other| *other != line && other.contains(&last)).collect();
        for step in self.one_of(&others).into_iter().filter(|&step| step != last) {
            let squares =
                if is_large { line.map(|inner| [step, inner]).into() } else { vec![[last, step]] };
            for steps in squares {
                self.add(mark(self.winner, steps));
            }
        }
    }

    /// Has `player` try a square of `owner`, so many `times` in a row.
    pub fn try_taken(&mut self, player: Player, owner: Player, times: usize) {
        let steps = if owner == self.winner {
            [self.one_of(&self.line.clone()), self.line[0]]
        } else {
            let steps = [self.spare_board(), self.off_line()];
            self.add(mark(owner, steps));
            steps
        };
        self.add_rejected(player, steps, times);
    }

    /// Starts with the loser trying to complete a line that the winner has blocked. A program that
    /// plays the move gives the loser a board, which one that only passes the turn does not.
    pub fn try_blocked_line(&mut self) {
        let (board, [first, second, third], loser) =
            (self.spare_board(), self.line, self.winner.other());
        let [a, b, c] = [first, second, third].map(|step| mark(loser, [board, step]));
        let block = mark(self.winner, [board, third]);
        self.moves.splice(..0, [a, b, block, Attempt { is_rejected: true, ..c }]);
    }

    /// Has `player` try an empty square in a board that `owner` has won.
    pub fn try_won_board(&mut self, player: Player, owner: Player) {
        let board = if owner == self.winner { self.line[0] } else { self.win_board(owner) };
        let step = self.off_line();
        self.add_rejected(player, [board, step], 1);
    }

    fn add_rejected(&mut self, player: Player, steps: [u8; 2], times: usize) {
        let index = self.below(self.moves.len());
        let attempt = Attempt { is_rejected: true, ..mark(player, steps) };
        self.moves.splice(index..index, vec![attempt; times]);
    }
}
