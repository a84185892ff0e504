//! The flat board: W columns and H rows, where K in a line win.

use std::ops::Range;

use super::{Direction, Rules};
use crate::rules::{Board, Outcome, Player, Point, Reason, Square, Turn, bits};

/// Room for the lines of one direction on the largest board.
const LINES: usize = 64;

impl Direction {
    /// Which of the lines in this direction passes through `point`, and the point's bit in it.
    fn locate(self, Point { column, row }: Point) -> (usize, u32) {
        // The remainders change nothing on the board, but spare the hot loop its bounds checks.
        let (column, row) = (usize::from(column) % 32, usize::from(row) % 32);
        match self {
            Self::Row => (row, 1 << column),
            Self::Column => (column, 1 << row),
            Self::Rising => ((LINES + column - row) % LINES, 1 << column),
            Self::Falling => (column + row, 1 << column),
        }
    }

    /// The inverse of [`locate`](Self::locate), given the bit's number.
    fn point(self, line: usize, bit: usize) -> Point {
        let (column, row) = match self {
            Self::Row => (bit, line),
            Self::Column => (line, bit),
            Self::Rising => (bit, (LINES + bit - line) % LINES),
            Self::Falling => (bit, line - bit),
        };
        Point { column: column as u8, row: row as u8 }
    }
}

/// A flat board that keeps each player's marks as a bit mask for every row, column and diagonal,
/// so that a few shifts find a win.
#[derive(Clone, Debug)]
pub(crate) struct FlatBoard {
    rules: Rules,
    /// By line, player and direction.
    marks: [[[u32; 4]; 2]; LINES],
    /// By row and column. Only those of marked squares mean anything.
    stamps: [[u32; 32]; 32],
    empty: usize,
    /// The move that won the game, if one has.
    last: Point,
    decision: Option<(Outcome, u32)>,
}

impl FlatBoard {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            marks: [[[0; 4]; 2]; LINES],
            stamps: [[0; 32]; 32],
            empty: rules.size.area(),
            last: Point { column: 0, row: 0 },
            decision: None,
        }
    }

    pub(crate) fn reset(&mut self, rules: Rules) {
        // Only the first lines are in use, and the last rising ones.
        let (width, height) =
            (usize::from(self.rules.size.width), usize::from(self.rules.size.height));
        self.marks[..width + height].fill([[0; 4]; 2]);
        self.marks[LINES - height..].fill([[0; 4]; 2]);
        self.rules = rules;
        self.empty = rules.size.area();
        self.decision = None;
    }

    /// Whose mark is on a point of the board.
    fn owner(&self, point: Point) -> Option<Player> {
        let (row, bit) = Direction::Row.locate(point);
        [Player::X, Player::O]
            .into_iter()
            .find(|player| self.marks[row][player.index()][Direction::Row as usize] & bit != 0)
    }

    /// The length of a `line` is a closure so that each constant one gets a loop of its own.
    #[inline(never)]
    fn mark_all(
        &mut self,
        moves: &[Square],
        first: Turn,
        line: impl Fn() -> u8,
    ) -> Result<(), (Turn, Reason)> {
        let run = Run::new(line());
        first.play_each(moves, |square, turn| self.mark(square, turn, run))
    }

    #[expect(clippy::inline_always, reason = "each constant run needs its own copy")]
    #[inline(always)]
    fn mark(&mut self, square: Square, turn: Turn, run: Run) -> Result<(), Reason> {
        self.check(square)?;
        let point = square.point();
        let [row, column, rising, falling] = Direction::ALL.map(|direction| {
            let (line, bit) = direction.locate(point);
            let marks = &mut self.marks[line][turn.player.index()][direction as usize];
            *marks |= bit;
            u64::from(*marks)
        });
        self.stamps[usize::from(point.row)][usize::from(point.column)] = turn.stamp;
        self.empty -= 1;
        // No line fills its 32 bits, so two can share a word without their runs joining.
        if run.starts(row << 32 | column) | run.starts(rising << 32 | falling) != 0
            && Direction::ALL.iter().any(|&way| self.winning_run(turn.player, point, way) != 0)
        {
            self.last = point;
            self.decision = Some((Outcome::Won(turn.player), turn.stamp));
        } else if self.empty == 0 {
            self.decision = Some((Outcome::Drawn, turn.stamp));
        }
        Ok(())
    }

    /// The bits of the winning run that a mark of `player` on `point` is in.
    fn winning_run(&self, player: Player, point: Point, direction: Direction) -> u32 {
        let (line, bit) = direction.locate(point);
        let marks = self.marks[line][player.index()][direction as usize];
        let at = bit.trailing_zeros();
        let start = at + 1 - (marks << (u32::BITS - 1 - at)).leading_ones();
        let run = (marks >> start).trailing_ones();
        if self.rules.wins_with(run) { ((1 << run) - 1) << start } else { 0 }
    }

    /// The squares that won the game. The winning move is listed once for each of its lines.
    fn winning_points(&self) -> impl Iterator<Item = Point> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let run = match self.outcome() {
                Some(Outcome::Won(player)) => self.winning_run(player, self.last, direction),
                _ => 0,
            };
            let (line, _) = direction.locate(self.last);
            bits::members(run).map(move |bit| direction.point(line, bit))
        })
    }
}

/// The shifts that find runs of one length: each at most doubles the length found so far.
#[derive(Clone, Copy)]
struct Run([u8; 5]);

impl Run {
    #[inline]
    fn new(len: u8) -> Self {
        Self([1, 2, 4, 8, 16].map(|found| len.saturating_sub(found).min(found)))
    }

    /// The bits of `marks` at which such a run of set bits starts.
    #[inline]
    fn starts(self, marks: u64) -> u64 {
        self.0.into_iter().fold(marks, |marks, shift| marks & marks >> shift)
    }
}

impl Board for FlatBoard {
    fn fits(&self, square: Square) -> bool {
        square.is_flat() && self.rules.size.contains(square.point())
    }

    #[inline]
    fn check(&self, square: Square) -> Result<(), Reason> {
        if self.decision.is_some() {
            Err(Reason::GameOver)
        } else if self.owner(square.point()).is_some() {
            Err(Reason::Occupied)
        } else {
            Ok(())
        }
    }

    fn play(&mut self, moves: &[Square], first: Turn) -> Result<(), (Turn, Reason)> {
        match self.rules.size.line {
            3 => self.mark_all(moves, first, || 3),
            5 => self.mark_all(moves, first, || 5),
            line => self.mark_all(moves, first, || line),
        }
    }

    fn decision(&self) -> Option<(Outcome, u32)> {
        self.decision
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        self.fits(square).then(|| self.owner(square.point()))?.map(Outcome::Won)
    }

    fn decided(&self) -> Vec<(Square, Outcome)> {
        let mark = |point: Point| Some((point.into(), Outcome::Won(self.owner(point)?)));
        self.rules.size.points().filter_map(mark).collect()
    }

    fn is_winning(&self, square: Square) -> bool {
        self.winning_points().any(|point| square == point.into())
    }

    fn visit_win(&self, visit: &mut impl FnMut(u32)) {
        self.winning_points().for_each(|point| {
            visit(self.stamps[usize::from(point.row)][usize::from(point.column)]);
        });
    }

    fn wins(&self, player: Player) -> &[u32] {
        if self.outcome() == Some(Outcome::Won(player)) { &[1] } else { &[0] }
    }

    fn area(&self) -> u64 {
        self.rules.size.area() as u64
    }

    fn square(&self, number: u64) -> Square {
        self.rules.size.point(number as usize).into()
    }

    fn candidates(&self) -> Range<u64> {
        if self.decision.is_some() { 0..0 } else { 0..self.area() }
    }
}
