//! The flat board: W columns and H rows, where K in a line win.

use std::ops::Range;

use fearless_simd::Level;

use super::{Rules, Size, Stones};
use crate::fast::flat_board;
use crate::rules::{Board, BothWon, Outcome, Player, Point, Reason, STRIDE, Square, Turn, bits};

/// From a cell to the next: along its row, up its column, and up its two diagonals.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// From this many moves on, it is quicker to mark a game all at once.
const MANY: usize = 16;

/// K cells in a line, all marked by one player.
#[derive(Clone, Copy, Debug)]
struct Window {
    player: Player,
    first: usize,
    step: usize,
}

impl Window {
    fn cells(self, line: usize) -> impl Iterator<Item = usize> {
        (0..line).map(move |count| (self.first + count * self.step) % (STRIDE * STRIDE))
    }
}

/// A flat board as one bit mask for each row.
///
/// Looking for a win after every move would cost several times as much as making the mark. So it
/// makes all the marks that it is given, then finds the earliest win among them in one sweep, and
/// takes back any that came after.
#[derive(Clone, Debug)]
pub(crate) struct FlatBoard {
    rules: Rules,
    /// X's marks in the low half and O's in the high. No row fills its half, so no line runs from
    /// one into the other. Empty rows follow the board, for a sweep to run into.
    rows: [u64; 2 * STRIDE],
    /// By cell. Only those of marked cells mean anything.
    stamps: [u32; STRIDE * STRIDE],
    empty: usize,
    /// The windows that the winning move completed.
    winning: Vec<Window>,
    decision: Option<(Outcome, u32)>,
    /// The same marks, if some moves are fouls. Once the game is decided it may have more.
    stones: Option<Box<Stones>>,
}

impl FlatBoard {
    pub(crate) fn new(rules: Rules) -> Self {
        let (empty, winning, stones) = (rules.size.area(), Vec::new(), rules.stones());
        Self { rules, rows: [0; _], stamps: [0; _], empty, winning, decision: None, stones }
    }

    #[inline]
    pub(crate) fn reset(&mut self, rules: Rules) {
        // Two fixed lengths are quicker to clear than any one that varies.
        match self.rules.size.height {
            ..=4 => self.rows[..4].fill(0),
            _ => self.rows[..STRIDE].fill(0),
        }
        self.rules = rules;
        self.empty = rules.size.area();
        self.winning.clear();
        self.decision = None;
        self.stones = rules.stones();
    }

    /// The half of a row that has the marks of `player`.
    fn half(player: Player) -> u64 {
        u64::from(u32::MAX) << (player.index() * STRIDE)
    }

    /// The two bits for `cell` in its row.
    fn bits(cell: usize) -> u64 {
        (1 << STRIDE | 1) << (cell % STRIDE)
    }

    /// Whose mark is on `cell`, which may be any number.
    fn owner(&self, cell: usize) -> Option<Player> {
        let marks = self.rows.get(cell / STRIDE)? & Self::bits(cell);
        [Player::X, Player::O].into_iter().find(|&player| marks & Self::half(player) != 0)
    }

    /// Makes marks until a square is taken, or `admits` refuses one. Returns how many it made.
    #[inline(never)]
    fn mark(
        &mut self,
        moves: &[Square],
        first: Turn,
        mut admits: impl FnMut(Point, Player) -> bool,
    ) -> usize {
        let (mut half, Turn { mut player, mut stamp }) = (Self::half(first.player), first);
        for square in moves {
            let cell = square.cell();
            let (row, bits) = (&mut self.rows[cell / STRIDE], Self::bits(cell));
            if *row & bits != 0 || !admits(square.point(), player) {
                break;
            }
            *row |= bits & half;
            self.stamps[cell] = stamp;
            (half, player, stamp) = (!half, player.other(), stamp + 1);
        }
        (stamp - first.stamp) as usize
    }

    /// Finds the earliest win `since` a stamp, among the windows that start in a set of `rows`.
    ///
    /// The length of a `line` is a closure so that each constant one gets an unrolled copy.
    #[inline(never)]
    fn sweep(&mut self, rows: u64, since: u32, line: impl Fn() -> usize) {
        for row in bits::members(rows) {
            let above = &self.rows[row % STRIDE..][..line()];
            // For each of the `STEPS`, the marks at which a full window starts.
            let mut starts = [above[0]; 4];
            for (count, &marks) in above.iter().enumerate().skip(1) {
                starts[0] &= above[0] >> count;
                starts[1] &= marks;
                starts[2] &= marks >> count;
                starts[3] &= marks << count;
            }
            if starts[0] | starts[1] | starts[2] | starts[3] == 0 {
                continue;
            }
            // Which way a win runs is unpredictable, so this picks it out without a branch for each.
            let mut ways = (0..4).fold(0_u8, |ways, way| ways | u8::from(starts[way] != 0) << way);
            while ways != 0 {
                let way = ways.trailing_zeros() as usize % 4;
                ways &= ways - 1;
                for bit in bits::members(starts[way]) {
                    let player = if bit < STRIDE { Player::X } else { Player::O };
                    let first = row * STRIDE + bit % STRIDE;
                    self.consider(Window { player, first, step: STEPS[way] }, since, line());
                }
            }
        }
    }

    /// Notes `window` if it won when it was completed, and no earlier win is known.
    #[inline]
    fn consider(&mut self, window: Window, since: u32, line: usize) {
        let Window { player, first, step } = window;
        let stamp = window.cells(line).fold(0, |last, cell| last.max(self.stamps[cell]));
        let flanks = || {
            let owner_then = |cell| self.owner(cell).filter(|_| self.stamps[cell] <= stamp);
            [first.wrapping_sub(step), first + line * step].map(owner_then)
        };
        let earliest = self.decision.map_or(u32::MAX, |(_, earliest)| earliest);
        if !(since..=earliest).contains(&stamp)
            || !self.rules.rule.definition().wins(player, flanks)
        {
            return;
        }
        if stamp < earliest {
            self.winning.clear();
        }
        self.winning.push(window);
        self.decision = Some((Outcome::Won(player), stamp));
    }

    /// Plays moves until one is rejected. Returns how many it played.
    #[inline]
    fn play_legal(&mut self, moves: &[Square], first: Turn) -> usize {
        let size = self.rules.size;
        let marked = if self.decision.is_some() {
            0
        } else if let Some(mut stones) = self.stones.take() {
            let marked = self.mark(moves, first, |point, player| stones.put(point, player));
            self.stones = Some(stones);
            marked
        } else if first == Turn::FIRST
            && moves.len() >= MANY
            && flat_board::mark_all(Level::new(), moves, size, (&mut self.rows, &mut self.stamps))
        {
            moves.len()
        } else {
            self.mark(moves, first, |_, _| true)
        };
        let line = usize::from(size.line);
        let rows = match moves[..marked] {
            [] => return 0,
            [only] => {
                let up_to_it = (2 << only.point().row) - 1;
                up_to_it ^ up_to_it >> line
            }
            _ => flat_board::starting_rows(Level::new(), &self.rows, size),
        };
        match line {
            3 => self.sweep(rows, first.stamp, || 3),
            5 => self.sweep(rows, first.stamp, || 5),
            _ => self.sweep(rows, first.stamp, || line),
        }
        let played = self.decision.map_or(marked, |(_, last)| (last - first.stamp) as usize + 1);
        for cell in moves[played..marked].iter().map(|square| square.cell()) {
            self.rows[cell / STRIDE] &= !Self::bits(cell);
        }
        self.empty -= played;
        self.draw_if_stuck(first.after(played).player, first.stamp + played as u32 - 1);
        played
    }

    /// Draws an undecided game in which the `next` player has no move, as of the `last` stamp.
    #[inline]
    fn draw_if_stuck(&mut self, next: Player, last: u32) {
        if self.decision.is_none()
            && (self.empty == 0 || self.fouls_of(next).is_some_and(Stones::forbids_all))
        {
            self.decision = Some((Outcome::Drawn, last));
        }
    }

    /// What finds the fouls of `player`, if it can make any.
    #[inline]
    fn fouls_of(&self, player: Player) -> Option<&Stones> {
        self.stones.as_deref().filter(|_| player == Player::X)
    }

    /// The cells that won the game. One that is in several windows comes once for each.
    fn winning_cells(&self) -> impl Iterator<Item = usize> {
        self.winning.iter().flat_map(|window| window.cells(self.rules.size.line.into()))
    }
}

impl Board for FlatBoard {
    fn fits(&self, square: Square) -> bool {
        square.is_flat() && self.rules.size.contains(square.point())
    }

    #[inline]
    fn check(&self, square: Square, player: Player) -> Result<(), Reason> {
        let cell = square.cell();
        if self.decision.is_some() {
            Err(Reason::GameOver)
        } else if self.rows[cell / STRIDE] & Self::bits(cell) != 0 {
            Err(Reason::Occupied)
        } else {
            let foul = self.fouls_of(player).and_then(|stones| stones.foul(square.point()));
            foul.map_or(Ok(()), |foul| Err(foul.reason))
        }
    }

    fn foul(&self, square: Square, player: Player) -> Option<(Reason, Vec<Vec<Square>>)> {
        let is_open = self.decision.is_none() && self.owner(square.cell()).is_none();
        let foul = self.fouls_of(player).filter(|_| is_open)?.foul(square.point())?;
        let squares = |line: Vec<Point>| line.into_iter().map(Square::from).collect();
        Some((foul.reason, foul.lines(square.point()).map(squares).collect()))
    }

    #[inline]
    fn play(&mut self, moves: &[Square], first: Turn) -> Result<(), (Turn, Reason)> {
        let played = self.play_legal(moves, first);
        let Some(&square) = moves.get(played) else { return Ok(()) };
        let turn = first.after(played);
        self.check(square, turn.player).map_err(|reason| (turn, reason))
    }

    fn set_up(
        &mut self,
        marks: &[(Square, Player)],
        next: Player,
        _: Option<Square>,
    ) -> Result<(), BothWon> {
        // For the sweep, all the marks were made at once.
        let last = marks.len().saturating_sub(1) as u32;
        for &(square, player) in marks {
            self.mark(&[square], Turn { player, stamp: last }, |_, _| true);
            if let Some(stones) = &mut self.stones {
                stones.flip(square.point(), player);
            }
        }
        let Size { height, line, .. } = self.rules.size;
        self.sweep((1 << height) - 1, 0, || line.into());
        for (stamp, (square, _)) in (0..).zip(marks) {
            self.stamps[square.cell()] = stamp;
        }
        self.empty -= marks.len();
        self.draw_if_stuck(next, last);
        if self.winning.iter().all(|window| window.player == self.winning[0].player) {
            Ok(())
        } else {
            Err(None)
        }
    }

    fn decision(&self) -> Option<(Outcome, u32)> {
        self.decision
    }

    fn outcome_at(&self, square: Square) -> Option<Outcome> {
        self.fits(square).then(|| self.owner(square.cell()))?.map(Outcome::Won)
    }

    fn decided(&self) -> Vec<(Square, Outcome)> {
        let mark = |point: Point| Some((point.into(), Outcome::Won(self.owner(point.cell())?)));
        self.rules.size.points().filter_map(mark).collect()
    }

    fn is_winning(&self, square: Square) -> bool {
        self.fits(square) && self.winning_cells().any(|cell| cell == square.cell())
    }

    #[inline]
    fn visit_win(&self, visit: &mut impl FnMut(u32)) {
        self.winning_cells().for_each(|cell| visit(self.stamps[cell]));
    }

    #[inline]
    fn wins(&self, player: Player, wins: &mut Vec<u32>) {
        wins.clear();
        wins.push((self.outcome() == Some(Outcome::Won(player))).into());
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
