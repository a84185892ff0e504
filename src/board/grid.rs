//! The flat board: W columns and H rows, where K in a line win.

use std::ops::Range;

use super::{Board, Outcome, Player, Point, Reason, Size, Square, nine};

/// The four ways a line can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    Row,
    Column,
    Rising,
    Falling,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// Which of the lines in this direction passes through `point`, and the point's bit in it.
    fn locate(self, Point { column, row }: Point) -> (usize, u32) {
        // The remainders change nothing on the board, but spare the hot loop its bounds checks.
        let (column, row) = (usize::from(column) % 32, usize::from(row) % 32);
        match self {
            Self::Row => (row, 1 << column),
            Self::Column => (column, 1 << row),
            Self::Rising => (31 + column - row, 1 << column),
            Self::Falling => (column + row, 1 << column),
        }
    }

    /// The inverse of [`locate`](Self::locate), given the bit's number.
    fn point(self, line: usize, bit: usize) -> Point {
        let (column, row) = match self {
            Self::Row => (bit, line),
            Self::Column => (line, bit),
            Self::Rising => (bit, 31 + bit - line),
            Self::Falling => (bit, line - bit),
        };
        Point { column: column as u8, row: row as u8 }
    }
}

/// A flat board that keeps each player's marks as a bit mask for every row, column and diagonal,
/// so that a few shifts find a win.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    size: Size,
    /// By player, direction and line.
    marks: [[[u32; 64]; 4]; 2],
    /// By row and column. Only those of marked squares mean anything.
    stamps: [[u32; 32]; 32],
    empty: usize,
    last: Point,
    outcome: Option<Outcome>,
}

impl Grid {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            marks: [[[0; 64]; 4]; 2],
            stamps: [[0; 32]; 32],
            empty: size.area(),
            last: Point { column: 0, row: 0 },
            outcome: None,
        }
    }

    pub(super) fn reset(&mut self, size: Size) {
        self.size = size;
        self.marks = [[[0; 64]; 4]; 2];
        self.empty = size.area();
        self.outcome = None;
    }

    /// Whose mark is on a point of the board.
    pub(crate) fn owner(&self, point: Point) -> Option<Player> {
        let (row, bit) = Direction::Row.locate(point);
        [Player::X, Player::O]
            .into_iter()
            .find(|player| self.marks[player.index()][Direction::Row as usize][row] & bit != 0)
    }

    /// The bits of the winning run that a mark of `player` on `point` is in, or would be in.
    fn winning_run(&self, player: Player, point: Point, direction: Direction) -> u32 {
        let (line, bit) = direction.locate(point);
        let marks = self.marks[player.index()][direction as usize][line] | bit;
        // No run was long enough before this mark, so every one that is long enough holds it.
        let starts = run_starts(marks, self.size.line);
        if starts == 0 {
            0
        } else {
            (0..self.size.line).fold(0, |run, shift| run | starts << shift)
        }
    }

    /// The squares that won the game. The winning move is listed once for each of its lines.
    fn winning_points(&self) -> impl Iterator<Item = Point> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let run = match self.outcome {
                Some(Outcome::Won(player)) => self.winning_run(player, self.last, direction),
                _ => 0,
            };
            let (line, _) = direction.locate(self.last);
            nine::members(run).map(move |bit| direction.point(line, bit))
        })
    }
}

/// The bits of `marks` at which a run of `len` set bits starts.
fn run_starts(mut marks: u32, len: u8) -> u32 {
    let mut found = 1;
    while found < len {
        let shift = found.min(len - found);
        marks &= marks >> shift;
        found += shift;
    }
    marks
}

impl Board for Grid {
    fn fits(&self, square: Square) -> bool {
        square.is_flat() && self.size.contains(square.point())
    }

    #[inline]
    fn check(&self, square: Square) -> Result<(), Reason> {
        if self.outcome.is_some() {
            Err(Reason::GameOver)
        } else if self.owner(square.point()).is_some() {
            Err(Reason::Occupied)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn play(&mut self, square: Square, player: Player, stamp: u32) -> Result<(), Reason> {
        self.check(square)?;
        let point = square.point();
        let mut starts = 0;
        for direction in Direction::ALL {
            let (line, bit) = direction.locate(point);
            let marks = &mut self.marks[player.index()][direction as usize][line];
            *marks |= bit;
            starts |= run_starts(*marks, self.size.line);
        }
        self.stamps[usize::from(point.row)][usize::from(point.column)] = stamp;
        self.empty -= 1;
        if starts != 0 {
            self.last = point;
            self.outcome = Some(Outcome::Won(player));
        } else if self.empty == 0 {
            self.outcome = Some(Outcome::Drawn);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        self.fits(square).then(|| self.owner(square.point()))?.map(Outcome::Won)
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
        if self.outcome == Some(Outcome::Won(player)) { &[1] } else { &[0] }
    }

    fn area(&self) -> u64 {
        self.size.area() as u64
    }

    fn square(&self, number: u64) -> Square {
        self.size.point(number as usize).into()
    }

    fn candidates(&self) -> Range<u64> {
        if self.outcome.is_some() { 0..0 } else { 0..self.area() }
    }
}
