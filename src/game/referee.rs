//! Replays a record: whose turn it is, which moves are rejected, and what came of the game.

use std::mem::take;

use fearless_simd::Level;

use super::Record;
use crate::fast;
use crate::rules::{AnyBoard, Board, Outcome, Path, Player, Reason, Square, Turn, Variant, bits};

/// Judges one record. To judge many, keep a [`Referee`].
#[must_use]
pub fn judge(record: &Record) -> Report {
    let mut referee = Referee::new();
    referee.judge(record);
    referee.report
}

/// Judges one record after another in the same memory, so that it soon stops allocating.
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
    /// That of the last record.
    pub(crate) report: Report,
    /// A bit for each of the record's moves, set if the move is part of the win. All are clear
    /// between records.
    in_win: Vec<u64>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        Self { board, report: Report::default(), in_win: Vec::new() }
    }

    /// Replays `record` from the empty board.
    #[inline]
    pub fn judge(&mut self, record: &Record) -> &Report {
        (self.report.variant, self.report.depth) = (record.variant, record.depth);
        if fast::judge(Level::new, record, &mut self.report).is_none() {
            self.replay(record);
        }
        &self.report
    }

    /// Judges any record, move by move.
    #[inline(never)]
    fn replay(&mut self, record: &Record) {
        let Self { board, report, in_win } = self;
        board.reset(record.variant, record.depth);
        // Matching here gives each kind of board a loop of its own, with no dispatch inside.
        match board {
            AnyBoard::Nested(board) => report.replay(&mut **board, &record.moves, in_win),
            AnyBoard::Flat(board) => report.replay(&mut **board, &record.moves, in_win),
        }
    }
}

impl Default for Referee {
    fn default() -> Self {
        Self::new()
    }
}

impl Report {
    /// The report on a `board` of `record`'s variant and depth, which has the marks of `moves`.
    pub(super) fn of(board: &AnyBoard, record: &Record, moves: &[Square]) -> Self {
        let mut report = Self { variant: record.variant, depth: record.depth, ..Self::default() };
        match board {
            AnyBoard::Nested(board) => report.fill(&**board, moves, &mut Vec::new()),
            AnyBoard::Flat(board) => report.fill(&**board, moves, &mut Vec::new()),
        }
        report
    }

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
        let moves = self.played_moves(record).take(count).collect();
        Record { moves, ..*record }
    }

    /// Fills in a game without rejections, and empties the lists of winning squares. `inner_wins`
    /// has the boards that X and O won inside the outermost.
    #[expect(clippy::inline_always, reason = "on a short record, the call would be felt")]
    #[inline(always)]
    pub(crate) fn start_clean<const INNER: usize>(
        &mut self,
        outcome: Option<Outcome>,
        played: usize,
        late: usize,
        [x_inner, o_inner]: [&[u32; INNER]; 2],
    ) {
        (self.outcome, self.played, self.late) = (outcome, played, late);
        let fill = |wins: &mut Vec<u32>, player, inner: &[u32; INNER]| {
            wins.clear();
            wins.push((outcome == Some(Outcome::Won(player))).into());
            wins.extend_from_slice(inner);
        };
        fill(&mut self.x_wins, Player::X, x_inner);
        fill(&mut self.o_wins, Player::O, o_inner);
        self.rejected.clear();
        self.large.clear();
        self.small.clear();
    }

    /// Fills in all but the rejections from the `board` after `moves`.
    #[inline]
    fn fill(&mut self, board: &impl Board, moves: &[Square], in_win: &mut Vec<u64>) {
        self.played = moves.len() - self.rejected.len();
        let early = board.decision().filter(|&(_, stamp)| stamp as usize + 1 < moves.len());
        self.late = early.map_or(0, |(_, stamp)| {
            let rejected = self.rejected.iter().rev().take_while(|later| later.number > stamp);
            moves.len() - 1 - stamp as usize - rejected.count()
        });
        self.outcome = board.outcome();
        board.wins(Player::X, &mut self.x_wins);
        board.wins(Player::O, &mut self.o_wins);
        self.small.clear();
        self.large.clear();
        if let Some(Outcome::Won(_)) = self.outcome {
            self.list_small(board, moves, in_win);
            if self.depth == 1 {
                self.large.extend_from_slice(&self.small);
            } else {
                self.list_large();
            }
        }
    }

    fn replay(&mut self, board: &mut impl Board, moves: &[Square], in_win: &mut Vec<u64>) {
        self.rejected.clear();
        // A move's stamp is its index in the record.
        let mut turn = Turn::FIRST;
        while let Err((Turn { player, stamp }, reason)) =
            board.play(&moves[turn.stamp as usize..], turn)
        {
            let square = moves[stamp as usize];
            self.rejected.push(Rejection { number: stamp + 1, square, player, reason });
            if reason.is_foul() {
                let too_late = |(number, &square)| Rejection {
                    number,
                    square,
                    player,
                    reason: Reason::GameOver,
                };
                self.rejected.extend((stamp + 2..).zip(&moves[stamp as usize + 1..]).map(too_late));
                self.fill(board, moves, in_win);
                return self.award(player.other());
            }
            turn = Turn { player, stamp: stamp + 1 };
        }
        self.fill(board, moves, in_win);
    }

    /// Gives the `winner` a game that its board has not decided.
    pub(super) fn award(&mut self, winner: Player) {
        self.outcome = Some(Outcome::Won(winner));
        [&mut self.x_wins, &mut self.o_wins][winner.index()][0] = 1;
    }

    /// Lists the winning marks. Passing their stamps through a bit set sorts them in linear time.
    fn list_small(&mut self, board: &impl Board, moves: &[Square], in_win: &mut Vec<u64>) {
        in_win.resize(moves.len().div_ceil(64), 0);
        board.visit_win(&mut |stamp| in_win[stamp as usize / 64] |= 1 << (stamp % 64));
        for (word, set) in in_win.iter_mut().map(take).enumerate() {
            self.small.extend(bits::members(set).map(|bit| moves[64 * word + bit]));
        }
    }

    /// A board is won by the last of its winning marks, so those give the order of the boards.
    fn list_large(&mut self) {
        // Each mark overwrites the place after the list, and only a new board lengthens the list.
        // That spares a branch which can't be predicted.
        let (mut latest_first, mut len, mut listed) = ([Path::ROOT; 16], 0, 0_u16);
        for path in self.small.iter().rev().map(|square| square.path()) {
            latest_first[len % 16] = path.prefix(1);
            len += usize::from(listed >> path.first() & 1 == 0);
            listed |= 1 << path.first();
        }
        self.large.extend(latest_first[..len].iter().rev().map(|&path| Square::from(path)));
    }
}
