//! Replays a record: whose turn it is, which moves are rejected, and what came of the game.

use super::{Position, Record};
use crate::rules::{AnyBoard, Board, Outcome, Player, Reason, Square, Turn, Variant};

/// Judges one record. To judge many, keep a [`Referee`].
#[must_use]
pub fn judge(record: &Record) -> Report {
    let mut referee = Referee::new();
    referee.judge(record);
    referee.report
}

/// Judges one record after another in the same memory, so that it soon stops allocating. For many
/// games that come as text, a [`BatchReferee`](crate::BatchReferee) is several times faster.
///
/// ```
/// use supertoe::{Parser, Referee, Variant};
///
/// let (mut parser, mut referee) = (Parser::new(Variant::FREE), Referee::new());
/// let mut rejected = 0;
/// for line in ["CC, CC, NW", "3x3: 5 5 5"] {
///     rejected += referee.judge(parser.parse(line.as_bytes())?).rejected.len();
/// }
/// assert_eq!(rejected, 3);
/// # Ok::<(), supertoe::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    board: AnyBoard,
    /// The report on the last record.
    pub(crate) report: Report,
    /// Room for the indexes of the winning moves.
    winning: Vec<u32>,
}

/// What came of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The variant that the game was judged by.
    pub variant: Variant,
    /// The number of levels: 1 on a flat board.
    pub depth: usize,
    /// How the moves decide the game, by the board or by a [foul](Self::foul), or `None` if they
    /// don't.
    pub outcome: Option<Outcome>,
    /// The winning squares of the outermost board, in the order in which they were won.
    pub large: Vec<Square>,
    /// The innermost squares that make up the win, in the order in which they were played.
    pub small: Vec<Square>,
    /// How many boards X won at each level, outermost first.
    pub x_wins: Vec<u32>,
    /// How many boards O won at each level, outermost first.
    pub o_wins: Vec<u32>,
    /// The number of moves that were not rejected.
    pub played: usize,
    /// How many of those were played after the game was decided, which only `free` allows.
    pub late: usize,
    /// The moves that were rejected, in order.
    pub rejected: Vec<Rejection>,
}

/// A move that the rules refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {square} by {player}, is rejected: {reason} ({})", reason.name())]
#[non_exhaustive]
pub struct Rejection {
    /// The move's number in the record, from 1.
    pub number: u32,
    /// The move.
    pub square: Square,
    /// Who tried it, and so moves again, unless it is a foul.
    pub player: Player,
    /// Why it was refused.
    pub reason: Reason,
}

impl Referee {
    /// A referee for records of any variant.
    #[must_use]
    pub fn new() -> Self {
        let board = AnyBoard::new(Variant::FREE, 1);
        Self { board, report: Report::default(), winning: Vec::new() }
    }

    /// Replays `record` from its start.
    pub fn judge(&mut self, record: &Record) -> &Report {
        let Self { board, report, winning } = self;
        if record.is_set_up() {
            *report = Position::judge(record);
            return report;
        }
        board.reset(record.variant, record.depth);
        report.variant = record.variant;
        report.depth = record.depth;
        report.rejected.clear();
        // Matching here, and not for each move, gives each kind of board a loop of its own.
        let fouler = match board {
            AnyBoard::Nested(board) => replay(&mut **board, &record.moves, &mut report.rejected),
            AnyBoard::Flat(board) => replay(&mut **board, &record.moves, &mut report.rejected),
        };
        report.fill(&**board, &record.moves, winning);
        if let Some(fouler) = fouler {
            report.award(fouler.other());
        }
        report
    }
}

/// Plays the `moves` in turn, and lists those that are `rejected`. A player whose move is rejected
/// moves again, unless it is a foul, which ends the game. Returns the player who made a foul.
fn replay(
    board: &mut impl Board,
    moves: &[Square],
    rejected: &mut Vec<Rejection>,
) -> Option<Player> {
    let mut player = Player::X;
    let mut moves = moves.iter().zip(0..);
    while let Some((&square, index)) = moves.next() {
        let Err(reason) = board.play(square, Turn { player, index }) else {
            player = player.other();
            continue;
        };
        rejected.push(Rejection { number: index + 1, square, player, reason });
        if reason.is_foul() {
            let reason = Reason::GameOver;
            let too_late =
                |(&square, index)| Rejection { number: index + 1, square, player, reason };
            rejected.extend(moves.map(too_late));
            return Some(player);
        }
    }
    None
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Report {
    /// The moves of the `record` that this is the report of, without the rejected ones.
    ///
    /// ```
    /// let record = "3x3: 5 5 1".parse()?;
    /// assert_eq!(supertoe::judge(&record).played_moves(&record).count(), 2);
    /// # Ok::<(), supertoe::ParseError>(())
    /// ```
    pub fn played_moves(&self, record: &Record) -> impl Iterator<Item = Square> + Clone {
        let mut rejected = self.rejected.iter().map(|rejection| rejection.number).peekable();
        let moves = (1..).zip(&record.moves);
        moves
            .filter(move |(number, _)| rejected.next_if_eq(number).is_none())
            .map(|(_, &square)| square)
    }

    /// The foul that lost the game, if there is one.
    ///
    /// ```
    /// let report = supertoe::judge(&"renju: g8 a1 i8 c1 h7 e1 h9 g1 h8 a2".parse()?);
    /// assert_eq!(report.foul().map(|foul| foul.number), Some(9));
    /// assert_eq!(report.three_lines(), "\n\n0, 1\n");
    /// # Ok::<(), supertoe::ParseError>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn foul(&self) -> Option<&Rejection> {
        self.rejected.iter().find(|rejection| rejection.reason.is_foul())
    }

    /// The `record` that this report is on, cut to its first `count` played moves.
    #[must_use]
    pub fn opening(&self, record: &Record, count: usize) -> Record {
        record.with_moves(self.played_moves(record).take(count).collect())
    }

    /// Fills in the result from the `board` after `moves`. The variant, the depth and the rejections
    /// must be there already. `winning` is only room to work in.
    pub(super) fn fill(&mut self, board: &dyn Board, moves: &[Square], winning: &mut Vec<u32>) {
        self.outcome = board.outcome();
        self.played = moves.len() - self.rejected.len();
        self.late = board.decision().map_or(0, |(_, index)| {
            let rejected = self.rejected.iter().rev().take_while(|later| later.number > index);
            moves.len().saturating_sub(index as usize + 1) - rejected.count()
        });
        board.wins(Player::X).clone_into(&mut self.x_wins);
        board.wins(Player::O).clone_into(&mut self.o_wins);

        winning.clear();
        board.winning_moves(winning);
        winning.sort_unstable();
        winning.dedup();
        self.small.clear();
        self.small.extend(winning.iter().map(|&index| moves[index as usize]));

        // A board is won by the last of its winning moves, so those give the order of the boards.
        self.large.clear();
        for &square in self.small.iter().rev() {
            let outermost = if self.depth == 1 { square } else { square.path().prefix(1).into() };
            if !self.large.contains(&outermost) {
                self.large.push(outermost);
            }
        }
        self.large.reverse();
    }

    /// Gives the `winner` a game that its board has not decided.
    pub(super) fn award(&mut self, winner: Player) {
        self.outcome = Some(Outcome::Won(winner));
        [&mut self.x_wins, &mut self.o_wins][winner.index()][0] = 1;
    }
}
